// A prelink that is whole for one GPU lacks kernels for another.
#include "diagnose/finding.h"
#include "plan/prelinks.h"

void diagnose_prelink_gap(const Evidence *evidence, Report *report) {
  FOR_EACH (prelink, prelinks_find(evidence->plan)) {
    FOR_EACH (target, prelink_targets(prelink)) {
      const char *gap = prelink_gap(prelink, *target), *name = arch_name(*target);
      if (!gap)
        continue;
      Message *message =
          report_warning(report, WARN_MISSING_KERNELS, "the device link in %s lacks kernels for %s",
                         prelink->link->name, name);
      message_line(message, "%s", gap);
      message_line(message, "fix: compile every module for %s, or none", name);
    }
  }
}

// NVIDIA has taken the name out of the toolkit.
#include "toolkit/api/removed.h"
#include "diagnose/finding.h"

static const void *find_removal(const Plan *plan, Name name) {
  const Removal *removal = removal_of_symbol(name_text(name));
  Toolkit *toolkit = removal && plan->settings->add_libraries ? plan_toolkit(plan) : NULL;
  return toolkit && toolkit_release(toolkit) >= removal->release ? removal : NULL;
}

void diagnose_removed(const Evidence *evidence, Report *report) {
  FOR_EACH (finding, findings_by_cause(evidence, report, find_removal)) {
    const Removal *removal = finding->cause;
    const char *what = format("%s removed in CUDA %s", finding_word(finding, "was", "were"),
                              release_name(removal->release));
    message_line(finding_report(evidence, report, finding, what), "fix: %s", removal->advice);
  }
}

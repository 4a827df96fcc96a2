// The link has worked only without its copies of the inputs, so the output is larger than usual.
#include "diagnose/finding.h"

void diagnose_kept_code(const Evidence *evidence, Report *report) {
  const char *failure = evidence->plan->facts->copy_failure;
  if (!failure)
    return;
  Message *message = report_warning(report, WARN_KEPT_GPU_CODE, "kept the unused GPU code");
  message_line(message, "to leave it out takes copies of the inputs: %s", failure);
  message_line(message, "fix: free some room, or set TMPDIR to a folder that has more");
}

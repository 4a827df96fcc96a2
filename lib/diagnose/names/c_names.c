// A function has its C name on one side and its C++ name on the other, and a jump would be unsafe.
#include "diagnose/finding.h"

void diagnose_c_names(const Evidence *evidence, Report *report) {
  if (!report->names.count)
    return;
  FOR_EACH (mismatch, plan_mismatches(evidence->plan)) {
    if (!mismatch->obstacle || !vec_contains(report->names, mismatch->missing))
      continue;
    report_explain(report, mismatch->missing);
    Message *message =
        report_error(report, "the C and C++ names of %s differ, and cannot be bridged",
                     text_demangle(name_text(mismatch->missing)));
    message_line(message, "%s", mismatch_describe(mismatch));
    message_line(message, "%s", mismatch->obstacle);
    message_line(message, "fix: %s", mismatch->fix);
  }
}

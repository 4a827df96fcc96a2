// No library of the toolkit has the name, but one has a name that is close to it.
#include "diagnose/finding.h"

void diagnose_misspelt(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  Findings findings = {0};
  Strings suggestions = {0};
  FOR_EACH (name, report->unexplained) {
    // No user has typed a name that starts with an underscore: nvcc or a header wrote it.
    const Family *family = name_text(name)[0] != '_' ? searched_family(plan, name) : NULL;
    const char *nearest = family && !catalog_exports(plan_catalog(plan), family, name)
                              ? catalog_nearest(plan_catalog(plan), family, name_text(name))
                              : NULL;
    if (!nearest)
      continue;
    findings_add(&findings, NULL, name, resolution_binding(plan->resolution, name).referrer->name);
    vec_push(&suggestions, nearest);
    report_explain(report, name);
  }
  FOR_EACH (finding, findings) {
    const char *what = format("%s not in CUDA %s", finding_word(finding, "is", "are"),
                              release_name(toolkit_release(plan_toolkit(plan))));
    Message *message = finding_report(evidence, report, finding, what);
    message_line(message, "fix: did you mean %s?", strings_summary(suggestions));
  }
}

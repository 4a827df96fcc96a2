// No library of the toolkit has the name, but one has a name that is close to it.
#include "diagnose/finding.h"

void diagnose_misspelt(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  Findings findings = {0};
  Strings suggestions = {0};
  FOR_EACH (name, report->unexplained) {
    const Family *family = searched_family(plan, name);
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

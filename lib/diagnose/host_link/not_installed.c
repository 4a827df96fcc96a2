// The name is from one of NVIDIA's libraries that this machine lacks.
#include "diagnose/finding.h"

static const void *find_absent_family(const Plan *plan, Name name) {
  const Family *family = searched_family(plan, name);
  bool is_absent = family && !catalog_libraries(plan_catalog(plan), family).count;
  return is_absent && symbol_is_known(name_text(name)) ? family : NULL;
}

void diagnose_not_installed(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  FOR_EACH (finding, findings_by_cause(evidence, report, find_absent_family)) {
    const Family *family = finding->cause;
    const char *what = format("%s %s, which is not installed",
                              finding_word(finding, "needs", "need"), family->title);
    Message *message = finding_report(evidence, report, finding, what);
    message_line(message, "the toolkit is %s", toolkit_title(plan_toolkit(plan)));
    message_line(message, "fix: %s", family_install_advice(family, plan_is_static(plan)));
  }
}

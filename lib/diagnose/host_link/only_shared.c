// A -static link needs a library that the toolkit has only in shared form.
#include "diagnose/finding.h"

static const void *find_shared_family(const Plan *plan, Name name) {
  const Family *family = searched_family(plan, name);
  if (!family || !plan_is_static(plan) || catalog_exporter(plan_catalog(plan), family, name, true))
    return NULL;
  return catalog_exporter(plan_catalog(plan), family, name, false) ? family : NULL;
}

void diagnose_only_shared(const Evidence *evidence, Report *report) {
  FOR_EACH (finding, findings_by_cause(evidence, report, find_shared_family)) {
    const Family *family = finding->cause;
    Message *message = finding_report(evidence, report, finding, "cannot be linked statically");
    message_line(message, "the toolkit has %s only as a shared library", family->title);
    message_line(message, "fix: link without -static%s",
                 family_comes_with_driver(family)
                     ? ""
                     : format(", or %s", family_install_advice(family, true)));
  }
}

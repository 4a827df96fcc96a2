// NVIDIA has taken the name out of the toolkit.
#include "toolkit/api/removed.h"
#include "diagnose/finding.h"

static bool is_released_apart(Name name) {
  const Family *family = family_of_symbol(name_text(name));
  return family && family->kind == FAMILY_SEPARATE;
}

static const void *find_removal(const Plan *plan, Name name) {
  const Removal *removal = removal_of_symbol(name_text(name));
  Toolkit *toolkit = removal && plan->settings->add_libraries ? plan_toolkit(plan) : NULL;
  if (!toolkit)
    return NULL;
  // cudald would have taken an installed release that has the name.
  if (is_released_apart(name))
    return catalog_exports(plan_catalog(plan), family_of_symbol(name_text(name)), name) ? NULL
                                                                                        : removal;
  return toolkit_release(toolkit) >= removal->release ? removal : NULL;
}

void diagnose_removed(const Evidence *evidence, Report *report) {
  FOR_EACH (finding, findings_by_cause(evidence, report, find_removal)) {
    const Removal *removal = finding->cause;
    const char *product = is_released_apart(finding->first)
                              ? family_of_symbol(name_text(finding->first))->title
                              : "CUDA";
    const char *what = format("%s removed in %s %s", finding_word(finding, "was", "were"), product,
                              release_name(removal->release));
    message_line(finding_report(evidence, report, finding, what), "fix: %s", removal->advice);
  }
}

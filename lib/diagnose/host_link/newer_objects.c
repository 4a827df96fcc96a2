// One of NVIDIA's names is undefined, and a later toolkit compiled the objects.
#include "diagnose/finding.h"

void diagnose_newer_objects(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  bool has_searched = plan->settings->add_libraries || plan->has_vetted_toolkit;
  if (!has_searched || !ANY(name, report->unexplained, family_of_symbol(name_text(name))))
    return;
  Message *message = plan_newer_objects(plan);
  if (message)
    vec_push(&report->messages, message);
}

// Code from another compiler, or with OpenMP, calls a runtime that only its own driver adds.
#include "diagnose/finding.h"
#include "toolkit/api/foreign.h"

// A sound shared library may count on the program that loads it.
static const void *find_runtime(const Plan *plan, Name name) {
  const ForeignRuntime *runtime = foreign_runtime_of(name_text(name));
  bool matters = plan_must_be_complete(plan) || plan->repairs.count;
  return runtime && matters && (runtime->is_nvidias || plan_involves_cuda(plan)) ? runtime : NULL;
}

void diagnose_foreign_runtime(const Evidence *evidence, Report *report) {
  FOR_EACH (finding, findings_by_cause(evidence, report, find_runtime)) {
    const ForeignRuntime *runtime = finding->cause;
    const char *what = format("%s %s", finding_word(finding, "needs", "need"), runtime->title);
    message_line(finding_report(evidence, report, finding, what), "fix: %s", runtime->fix);
  }
}

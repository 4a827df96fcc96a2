// A device link covers a module of a shared library that has made a device link of its own, and so
// hides the module. Nothing in a library's own link shows that a later one will need it open.
#include "diagnose/finding.h"

static Findings find_closed(const Plan *plan, Report *report) {
  Findings findings = {0};
  Names wrappers = FILTER(name, plan->resolution->undefined,
                          text_starts(name_text(name), WRAPPER_PREFIX) && plan_lacks(plan, name));
  if (!wrappers.count)
    return findings;
  Inputs libraries = FILTER(each, sources_shared(&plan->resolution->sources), each->cuda);
  vec_append(&libraries, plan_indirect_libraries(plan));
  FOR_EACH (library, libraries) {
    FOR_EACH (id, shared_covered_ids(library)) {
      Name wrapper = wrapper_of(id);
      if (!vec_contains(wrappers, wrapper))
        continue;
      const Input *referrer = resolution_binding(plan->resolution, wrapper).referrer;
      findings_add(&findings, library, wrapper, referrer->name);
      report_explain(report, wrapper);
    }
  }
  return findings;
}

void diagnose_closed_library(const Evidence *evidence, Report *report) {
  FOR_EACH (finding, find_closed(evidence->plan, report)) {
    const Input *closed = finding->cause;
    Message *message =
        report_warning(report, evidence->output ? WARN_UNDEFINED_NAME : WARN_NONE,
                       "the device link in %s needs the device code of %s, which is closed",
                       strings_summary(finding->files), closed->name);
    message_line(message, "%s has a device link of its own, as cudald gives a library by default",
                 closed->name);
    message_line(message, "fix: link it with --cudald-device-link=off, or the whole build with "
                          "cudald --run --cudald-device-link=off");
  }
}

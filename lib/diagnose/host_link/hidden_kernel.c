// An input registers a kernel of this name, but has no symbol for it that others can see.
#include "diagnose/finding.h"

static bool hides(Input *input, Name name) {
  return input->cuda && !family_of_input(input) && !symbols_find(input->symbols, name) &&
         cuda_has_entity(input, name);
}

static const void *find_holder(const Plan *plan, Name name) {
  const Input *holder =
      FIND(shared, sources_shared(&plan->resolution->sources), hides(shared, name));
  if (holder || !text_starts(name_text(name), "_Z"))
    return holder;
  return FIND(object, plan->resolution->objects, hides(object, name));
}

void diagnose_hidden_kernel(const Evidence *evidence, Report *report) {
  FOR_EACH (finding, findings_by_cause(evidence, report, find_holder)) {
    const Input *holder = finding->cause;
    bool is_shared = holder->kind == INPUT_SHARED;
    const char *what = format("%s %s %s", finding_word(finding, "is", "are"),
                              is_shared ? "hidden in" : "local to", holder->name);
    Message *message = finding_report(evidence, report, finding, what);
    message_line(message, is_shared ? "from CUDA 13, a shared library does not export its kernels"
                                    : "from CUDA 13, the stub of a kernel template is file-local");
    message_line(message, "fix: compile %s with %s", is_shared ? "the library" : "both",
                 is_shared ? "--device-entity-has-hidden-visibility=false"
                           : "-static-global-template-stub=false, or with -rdc=true");
  }
}

// An input registers a kernel or device variable of this name, but has no symbol for it that others
// can see.
#include "diagnose/finding.h"

// Only a template has its result in its name.
static bool is_template(Name name) {
  return text_starts(text_demangle(name_text(name)), "void ");
}

// The stubs of a module's templates are always global.
static const Input *find_object(Inputs objects, Name name) {
  return FIND(object, objects, !cuda_modules(object).count && input_hides_entity(object, name));
}

// With no symbol for the kernel, the linker has had no reason to take the member that has it.
static const void *find_holder(const Plan *plan, Name name) {
  const Sources *sources = &plan->resolution->sources;
  if (!plan_must_be_complete(plan) && !is_template(name) &&
      !resolution_binding(plan->resolution, name).referrer->cuda)
    return NULL;
  const Input *holder = FIND(shared, sources_shared(sources), input_hides_entity(shared, name));
  if (holder || !is_template(name))
    return holder;
  holder = find_object(plan->resolution->objects, name);
  FOR_EACH (source, sources->list)
    if (!holder && source->input && source->input->kind == INPUT_ARCHIVE &&
        !family_of_input(source->input) && plan_involves_cuda(plan))
      holder = find_object(archive_members(source->input), name);
  return holder;
}

void diagnose_hidden_kernel(const Evidence *evidence, Report *report) {
  FOR_EACH (finding, findings_by_cause(evidence, report, find_holder)) {
    const Input *holder = finding->cause;
    bool is_shared = holder->kind == INPUT_SHARED;
    const char *what = format("%s %s %s", finding_word(finding, "is", "are"),
                              is_shared ? "hidden in" : "local to", holder->name);
    Message *message = finding_headline(evidence, report, finding, what);
    message_line(message, "%s", finding_users(finding, "use"));
    Strings options = {0};
    if (ANY(symbol, finding->symbols, text_starts(symbol, "void "))) {
      message_line(message, "from CUDA 13, the stub of a kernel template is file-local");
      vec_push(&options, "-static-global-template-stub=false");
    }
    if (is_shared) {
      message_line(
          message,
          "from CUDA 13, a shared library does not export its kernels or device variables");
      vec_push(&options, EXPORT_ENTITIES);
    }
    message_line(message, "fix: compile both with %s, %s", strings_join(options, " "),
                 is_shared ? "and link both with the shared runtime" : "or with -rdc=true");
  }
}

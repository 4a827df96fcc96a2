// A kernel is held to fewer registers than a function in another module uses. Each module is
// compiled alone, so the function's compile has not seen the kernel's limit.
#include "diagnose/finding.h"
#include "input/host_code.h"

// A static kernel is not among its module's external names, but is registered by name.
static Input *find_definer(const Plan *plan, Name name) {
  const Module *module =
      FIND(each, plan->device.modules, symbols_define(module_symbols(each), name));
  if (!module)
    module = FIND(each, plan->device.modules, host_has_string(each->input, name_text(name)));
  return module ? module->input : NULL;
}

static const char *describe(const Input *definer, Name name) {
  const char *text = text_demangle(name_text(name));
  return definer ? format("%s in %s", text, definer->name) : text;
}

static int by_limit(const void *a, const void *b) {
  const RegisterClash *first = a, *second = b;
  return (first->limit > second->limit) - (first->limit < second->limit);
}

// One option serves a whole file, so each is told once, with the tightest limit that it must meet.
void diagnose_registers(const Evidence *evidence, Report *report) {
  RegisterClashes clashes = MAP(RegisterClashes, each, evidence->device->log.clashes, *each);
  vec_sort(clashes, by_limit);
  Names functions = {0};
  Inputs told = {0};
  FOR_EACH (clash, clashes) {
    if (functions.count == MOST_EXAMINED || !names_add_once(&functions, clash->function))
      continue;
    Input *definer = find_definer(evidence->plan, clash->function);
    if (vec_contains(told, definer))
      continue;
    vec_push(&told, definer);
    Message *message = report_error(report, "%s uses more registers than its kernel may",
                                    describe(definer, clash->function));
    message_line(message, "it uses %lu, and %s calls it with a limit of %lu", clash->used,
                 describe(find_definer(evidence->plan, clash->kernel), clash->kernel),
                 clash->limit);
    message_line(
        message,
        "fix: compile %s with -maxrregcount=%lu, or loosen the kernel's __launch_bounds__, "
        "or compile both with -dlto",
        definer ? input_source_name(definer) : "the function", clash->limit);
  }
}

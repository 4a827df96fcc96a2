// Two files export one kernel, and the loader binds both to the first one's host function. A launch
// from the second hands its grid to its own runtime, and that function then asks the first one's.
#include "diagnose/finding.h"
#include "input/host_code.h"

// Thrust and CUB launch from templates, which the loader binds to the first file as well.
static bool is_launched_by_own_file(Name name) {
  return !text_matches(name_text(name), "_ZN3cub* _ZN6thrust*");
}

static bool have_one_runtime(const Plan *plan, const Input *first, const Input *second) {
  bool is_first_static =
      first->kind == INPUT_SHARED ? shared_has_own_runtime(first) : runtime_is_static(plan);
  return !is_first_static && !shared_has_own_runtime(second);
}

// The file whose function will take the place of the library's, or NULL.
static const Input *find_rival(const Plan *plan, const Input *shared, const Symbol *symbol) {
  if (!symbol_is_defined(symbol) || !(symbol->flags & SYMBOL_FUNCTION) ||
      !symbol_can_be_displaced(symbol))
    return NULL;
  Input *first = resolution_binding(plan->resolution, symbol->name).definer;
  if (!first || !first->cuda || first->inode == shared->inode ||
      (first->kind != INPUT_SHARED && (plan->line.is_shared || plan->line.excludes_libraries)))
    return NULL;
  const Symbol *own = input_symbol(first, symbol->name);
  return own && !(own->flags & SYMBOL_HIDDEN) ? first : NULL;
}

static void warn(Report *report, const Finding *finding, const Input *shared) {
  const Input *first = finding->cause;
  Message *message = report_warning(
      report, WARN_LIBRARY_COLLISION, "%s and %s both export the %s %s", first->name, shared->name,
      finding_word(finding, "kernel", "kernels"), strings_summary(finding->symbols));
  message_line(message,
               "each has a CUDA runtime of its own, so a launch from %s goes to the wrong one",
               shared->name);
  message_line(message, "fix: link %s with -Wl,-Bsymbolic, or both with the shared runtime",
               shared->name);
}

void diagnose_shared_kernel(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  Inputs libraries = FILTER(each, plan->resolution->shared, each->cuda && !family_of_input(each));
  if (!runtime_is_static(plan) && !ANY(each, libraries, shared_has_own_runtime(each)))
    return;
  FOR_EACH (shared, libraries) {
    Names contested =
        MAP_IF(Names, symbol, shared->symbols, find_rival(plan, shared, symbol), symbol->name);
    Findings findings = {0};
    FOR_EACH (name, host_unbound_kernels(shared, contested)) {
      const Input *first = resolution_binding(plan->resolution, name).definer;
      if (is_launched_by_own_file(name) && !have_one_runtime(plan, first, shared))
        findings_add(&findings, first, name, NULL);
    }
    FOR_EACH (finding, findings)
      warn(report, finding, shared);
  }
}

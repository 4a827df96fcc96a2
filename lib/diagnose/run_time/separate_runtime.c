// A runtime knows only the kernels and variables that were registered with it. Those of a shared
// library are therefore of use to the output only if both have the same, shared, runtime.
#include "diagnose/finding.h"
#include "input/host_code.h"

static bool names_entities(const Symbol *symbol) {
  return !symbol_is_defined(symbol) &&
         text_matches(name_text(symbol->name), "__cudaPushCallConfiguration cudaLaunch*Kernel* "
                                               "cudaMemcpy*Symbol* cudaGetSymbol* cudaFunc* "
                                               "cudaGraphAddKernelNode cudaOccupancy*");
}

// The name of a plain C function may be among the constants for its own messages. A kernel has a
// second function that is named after it.
static bool is_entity(Input *shared, Name name) {
  const char *text = name_text(name);
  const Symbol *symbol = input_symbol(shared, name);
  if (text_starts(text, "_Z") || !(symbol->flags & SYMBOL_FUNCTION))
    return cuda_has_entity(shared, name);
  const char *stub = format("__device_stub__Z%zu%s", strlen(text), text);
  return ANY(each, shared->symbols, strstr(name_text(each->name), stub));
}

static void report_finding(Report *report, const Finding *finding, bool is_output_static) {
  const Input *shared = finding->cause;
  bool is_library_static = shared_has_own_runtime(shared);
  Message *message = report_warning(
      report, WARN_SEPARATE_RUNTIME, "%s %s behind another CUDA runtime, in %s",
      strings_summary(finding->symbols), finding_word(finding, "is", "are"), shared->name);
  message_line(message, "%s, through a runtime that does not know %s: a launch does nothing",
               finding_users(finding, "use"), finding_word(finding, "it", "them"));
  message_line(message,
               "fix: link %s with the shared runtime: -lcudart, nvcc -cudart shared, or "
               "--cudald-runtime=shared",
               !is_library_static ? "this output"
               : is_output_static ? format("both %s and this output", shared->name)
                                  : shared->name);
}

void diagnose_separate_runtime(const Evidence *evidence, Report *report) {
  const Resolution *resolution = evidence->plan->resolution;
  bool is_static = runtime_is_static(evidence->plan);
  Inputs apart =
      FILTER(each, resolution->shared,
             each->cuda && !family_of_input(each) && (is_static || shared_has_own_runtime(each)));
  if (!apart.count)
    return;
  Findings findings = {0};
  NameSet cleared = {0};
  FOR_EACH (object, resolution->objects) {
    if (family_of_input(object) || !ANY(symbol, object->symbols, names_entities(symbol)))
      continue;
    FOR_EACH (symbol, object->symbols) {
      Input *definer = resolution_binding(resolution, symbol->name).definer;
      if (!vec_contains(apart, definer) || name_set_has(&cleared, symbol->name))
        continue;
      if (is_entity(definer, symbol->name))
        findings_add(&findings, definer, symbol->name, object->name);
      else
        name_set_add(&cleared, symbol->name);
    }
  }
  FOR_EACH (finding, findings)
    report_finding(report, finding, is_static);
}

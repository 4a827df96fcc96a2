// A header defines a kernel or a device function, so each source that includes it has a host
// function of that name.
#include "diagnose/names/twins.h"
#include "input/host_code.h"

static const char kernel[] = "kernel", function[] = "device function";

static const char *kind_of(Input *object, Name name) {
  const char *text = name_text(name);
  if (text_matches(text, "*" CLANG_STUB_PREFIX "Z[0-9N]*"))
    return NULL; // nvcc's helper for a kernel
  if (strstr(text, CLANG_STUB_PREFIX) || cuda_has_entity(object, name))
    return kernel;
  return vec_contains(host_device_stubs(object), name) ? function : NULL;
}

static Findings find_duplicates(const Plan *plan) {
  NameMap definers = {0};
  Findings findings = {0};
  size_t examined = 0;
  FOR_EACH (object, FILTER(each, plan->resolution->objects, each->cuda)) {
    FOR_EACH (symbol, object->symbols) {
      if (!symbol_is_strong(symbol) || !(symbol->flags & SYMBOL_FUNCTION))
        continue;
      const Input *first = name_map_get(&definers, symbol->name);
      if (!first)
        name_map_set(&definers, symbol->name, object);
      if (!first || first == object || examined++ >= MOST_EXAMINED)
        continue;
      const char *kind = kind_of(object, symbol->name);
      if (kind) {
        findings_add(&findings, kind, symbol->name, first->name);
        findings_add(&findings, kind, symbol->name, object->name);
      }
    }
  }
  free(definers.at);
  return findings;
}

void diagnose_duplicate_kernel(const Evidence *evidence, Report *report) {
  if (!text_matches(evidence->log, "*multiple?definition* *duplicate?symbol*"))
    return;
  FOR_EACH (finding, find_duplicates(evidence->plan))
    finding_report_duplicate(report, finding, finding->cause, "static");
}

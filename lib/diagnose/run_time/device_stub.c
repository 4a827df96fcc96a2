// Host code calls a name whose only definition is the stub of a __device__ function.
#include "diagnose/finding.h"
#include "input/host_code.h"

// A __host__ __device__ function may call a __device__ one, and be run on the GPU alone.
static bool calls_on_host(Input *object, const Symbol *symbol) {
  return !(object->cuda && symbol_is_defined(symbol)) &&
         !ANY(module, cuda_modules(object), module_symbol(module, symbol->name)) &&
         host_calls(object, symbol->name);
}

static void add_stubs(const Resolution *resolution, Inputs inputs, NameMap *stubs) {
  FOR_EACH (input, FILTER(each, inputs, !family_of_input(each)))
    FOR_EACH (name, host_device_stubs(input))
      if (resolution_binding(resolution, name).definer == input)
        name_map_set(stubs, name, input);
}

void diagnose_device_stub(const Evidence *evidence, Report *report) {
  const Resolution *resolution = evidence->plan->resolution;
  NameMap stubs = {0};
  add_stubs(resolution, resolution->objects, &stubs);
  add_stubs(resolution, resolution->shared, &stubs);
  if (!stubs.count)
    return;
  Findings findings = {0};
  FOR_EACH (object, resolution->objects) {
    FOR_EACH (symbol, object->symbols) {
      const Input *definer = name_map_get(&stubs, symbol->name);
      if (definer && definer != object && calls_on_host(object, symbol))
        findings_add(&findings, definer, symbol->name, object->name);
    }
  }
  FOR_EACH (finding, findings) {
    const Input *definer = finding->cause;
    Message *message =
        report_warning(report, WARN_DEVICE_FUNCTION, "host code calls the __device__ function%s %s",
                       finding_word(finding, "", "s"), strings_summary(finding->symbols));
    message_line(message, "%s, and gets a stub in %s that ends the program",
                 finding_users(finding, "call"), definer->name);
    message_line(message, "fix: declare %s __host__ __device__ in %s, or rename one of the two",
                 finding_word(finding, "it", "them"), input_source_name(definer));
  }
}

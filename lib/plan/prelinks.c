#include "plan/prelinks.h"

bool input_is_prelink(const Input *input) {
  return input->cuda && input->cuda->covered.count;
}

NameMap prelink_coverage(const Plan *plan) {
  NameMap coverage = {0};
  FOR_EACH (object, plan->resolution->objects)
    if (input_is_prelink(object) && !plan->prelink_fault)
      FOR_EACH (id, object->cuda->covered)
        name_map_set(&coverage, registrar_of(id), object);
  return coverage;
}

static Prelink read_prelink(Input *link, NameMap coverage, const NameMap *present) {
  const Cuda *cuda = link->cuda;
  Strings ids = cuda->link_order.count == cuda->covered.count ? cuda->link_order : cuda->covered;
  Modules modules = MAP(Modules, id, ids, name_map_get(present, registrar_of(id)));
  return (Prelink){link, FILTER(module, modules, module), coverage};
}

Prelinks prelinks_find(const Plan *plan) {
  NameMap coverage = prelink_coverage(plan), present = {0};
  if (!coverage.count || !plan->settings->device_link)
    return (Prelinks){0};
  FOR_EACH (object, plan->resolution->objects)
    FOR_EACH (module, cuda_modules(object))
      name_map_set(&present, module->registrar, module);
  return MAP_IF(Prelinks, object, plan->resolution->objects, input_is_prelink(object),
                read_prelink(object, coverage, &present));
}

// nvlink skips a module that has no code for a target. If device code called the module, the link
// would have failed, so only what the host uses can have been lost.
const char *prelink_gap(const Prelink *prelink, Arch target) {
  Release release = arch_depends_on_release(target) ? cuda_release(prelink->link) : 0;
  FOR_EACH (module, prelink->modules)
    if (!module_supplies(module, target, release) && !module->is_runtime &&
        module_has_entities(module))
      return format("it is for %s, and %s has only %s", arch_name(target), module->input->name,
                    fatbin_forms(&module->fatbin));
  return NULL;
}

Archs prelink_targets(const Prelink *prelink) {
  Archs targets = {0};
  FOR_EACH (image, prelink->link->cuda->images)
    FOR_EACH (code, image->codes)
      if (code->kind == CODE_MACHINE)
        archs_add(&targets, code->arch);
  return targets;
}

static bool has_target(const Fatbin *image, Arch target) {
  return ANY(code, image->codes, code->kind == CODE_MACHINE && arch_equal(code->arch, target));
}

Archs prelink_common_targets(const Input *link) {
  Archs targets = {0};
  FOR_EACH (image, link->cuda->images)
    FOR_EACH (code, image->codes)
      if (ALL(other, link->cuda->images, has_target(other, code->arch)))
        archs_add(&targets, code->arch);
  return targets;
}

// With its registration functions weak, a device link gives way to the new one and is never called.
// Its references to modules that are not in the link must not fail the link either.
Names prelink_weak_names(const Plan *plan, const Input *object) {
  Names names = {0};
  if (!vec_contains(plan->weakened, object))
    return names;
  FOR_EACH (symbol, object->symbols) {
    const char *text = name_text(symbol->name);
    bool is_own_registrar = symbol_is_defined(symbol) && text_starts(text, REGISTER_PREFIX);
    bool is_absent_module = !symbol_is_defined(symbol) && text_starts(text, WRAPPER_PREFIX) &&
                            !resolution_binding(plan->resolution, symbol->name).definer;
    if (is_own_registrar || is_absent_module)
      vec_push(&names, symbol->name);
  }
  return names;
}

// clang's device link adds an object that walks the table of kernels.
bool plan_has_clangs_link(const Plan *plan) {
  return resolution_binding(plan->resolution, name_of("__start_llvm_offload_entries")).referrer ||
         resolution_binding(plan->resolution, name_of("__start_cuda_offloading_entries")).referrer;
}

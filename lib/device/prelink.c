#include "device/prelink.h"

#include "device/choice.h"
#include "input/host_code.h"
#include "plan/edit.h"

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

Demands prelink_demands(const Plan *plan) {
  Demands demands = {0};
  FOR_EACH (shared, plan->resolution->shared)
    FOR_EACH (id, input_is_prelink(shared) ? shared->cuda->covered : (Strings){0})
      name_map_set(&demands.exporters, registrar_of(id), shared);
  FOR_EACH (use, entity_uses(plan)) {
    Name wrapper = use->definer->cuda->modules.at[0]->wrapper;
    EntityUses *uses = name_map_obtain(&demands.uses, wrapper, sizeof *uses);
    vec_push(uses, *use);
  }
  return demands;
}

static const char *find_overlap(const Demands *demands, const Prelink *prelink) {
  FOR_EACH (id, prelink->link->cuda->covered) {
    Name registrar = registrar_of(id);
    const Input *other = name_map_get(&demands->exporters, registrar);
    if (!other || input_symbol(prelink->link, registrar)->flags & SYMBOL_HIDDEN)
      other = name_map_get(&prelink->coverage, registrar);
    if (other != prelink->link)
      return format("it covers a module that %s covers too", other->name);
  }
  return NULL;
}

// The module may be in a shared library that was left open for this very link.
const char *prelink_absent_id(const Plan *plan, const Prelink *prelink) {
  return FIND(id, prelink->link->cuda->covered,
              !resolution_binding(plan->resolution, wrapper_of(id)).definer);
}

// nvlink skips a module that has no code for a target. If device code called the module, the link
// would have failed, so only what the host uses can have been lost.
const char *prelink_gap(const Prelink *prelink, Arch target) {
  FOR_EACH (module, prelink->modules)
    if (!module_supplies(module, target) && !module->is_runtime && module_has_entities(module))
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

// A link that is whole for one GPU may be all that the build needs.
static const char *find_wrong_target(const Prelink *prelink) {
  Archs targets = prelink_targets(prelink);
  bool serves_none = targets.count && ALL(target, targets, prelink_gap(prelink, *target));
  return serves_none ? prelink_gap(prelink, targets.at[0]) : NULL;
}

static bool covers(const Prelink *prelink, const Input *object) {
  return cuda_modules(object).count && !object->cuda->programs.count &&
         ALL(module, object->cuda->modules,
             name_map_get(&prelink->coverage, module->registrar) == prelink->link);
}

static bool is_known_use(const EntityUse *use) {
  return !use->referrer->cuda->lists_references || host_lists_reference(use->referrer, use->name);
}

// nvlink drops the kernels that none of its own inputs launches. One that they do launch is gone
// only if the user has asked for that.
static const char *find_pruned_entity(const Demands *demands, const Prelink *prelink) {
  EntityUses uses = {0};
  FOR_EACH (module, prelink->modules)
    if (name_map_get(&demands->uses, module->wrapper))
      vec_append(&uses, *(EntityUses *)name_map_get(&demands->uses, module->wrapper));
  LinkedCubins cubins = {0};
  FOR_EACH (use, uses) {
    if (!covers(prelink, use->definer) || (covers(prelink, use->referrer) && is_known_use(use)))
      continue;
    cubins = cubins.count ? cubins : cuda_linked_cubins(prelink->link);
    if (cubins.count &&
        ALL(cubin, cubins, cubin->is_readable && !cubin_has_entity(cubin, use->name)))
      return format("it left out %s, which %s uses", text_demangle(name_text(use->name)),
                    use->referrer->name);
  }
  return NULL;
}

const char *prelink_fault(const Plan *plan, const Demands *demands, const Prelink *prelink) {
  const char *id = prelink_absent_id(plan, prelink), *fault = find_overlap(demands, prelink);
  // A library of nothing but the device link is completed by the program.
  if (!fault && id && (prelink->modules.count || !plan->line.is_shared))
    fault = format("it covers the module %s, which is not in the link", id);
  fault = fault ? fault : find_wrong_target(prelink);
  fault = fault ? fault : find_pruned_entity(demands, prelink);
  if (!fault && vec_contains(plan->facts->stale_prelinks, prelink->link))
    fault = "it holds code from before its modules were last compiled";
  return fault;
}

void prelinks_replace(Plan *plan, const Input *link, const char *reason) {
  plan->prelink_fault = format("the device link in %s is faulty: %s", link->name, reason);
  const char *advice =
      format("leave %s out, or device-link all the modules in one step", link->name);
  Message *message =
      plan_warn(plan, WARN_REPLACED_DEVICE_LINK, "replaced the device link in %s", link->name);
  message_line(message, "%s", reason);
  message_line(message, "fix: %s", advice);
  plan_record(plan, format("replace the earlier device link: %s", reason), NULL, link->name,
              advice);
}

// With its registration functions weak, a device link gives way to the new one and is never called.
// Its references to modules that are not in the link must not fail the link either.
Names prelink_weak_names(const Plan *plan, const Input *object) {
  return MAP_IF(
      Names, symbol, vec_contains(plan->weakened, object) ? object->symbols : (Symbols){0},
      symbol_is_defined(symbol) ? text_starts(name_text(symbol->name), REGISTER_PREFIX)
                                : text_starts(name_text(symbol->name), WRAPPER_PREFIX) &&
                                      !resolution_binding(plan->resolution, symbol->name).definer,
      symbol->name);
}

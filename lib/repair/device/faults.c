#include "repair/device/faults.h"

#include "base/file.h"
#include "format/gpu/receipt.h"
#include "input/host_code.h"
#include "plan/edit.h"
#include "plan/host_uses.h"

Demands prelink_demands(const Plan *plan) {
  Demands demands = {0};
  FOR_EACH (shared, FILTER(each, plan->resolution->shared, each->cuda))
    FOR_EACH (id, shared->cuda->covered)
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

// nvlink keeps only the kernels and variables that the host code of its own inputs lists. So a
// prelink may lack one that some other object of this link uses, and the launch would then fail.
//
// A use that nvlink did know of is not checked. If such a kernel is missing, the build has told
// nvlink to drop it, as with --kernels-used, and that stands.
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

// A shared library that is nothing but the device link is completed by the program.
static const char *find_absent_module(const Plan *plan, const Prelink *prelink) {
  const char *id = prelink_absent_id(plan, prelink);
  if (!id || (!prelink->modules.count && plan->line.is_shared))
    return NULL;
  return format("it covers the module %s, which is not in the link", id);
}

static bool has_changed_since(const Input *link, const Module *module) {
  if (!link->cuda->receipt.count)
    return false;
  Mapping mapping = input_map(module->input);
  bool has_changed =
      receipt_is_outdated(link->cuda->receipt, module->id, &module->fatbin, mapping.bytes);
  file_unmap(mapping.file);
  return has_changed;
}

static bool is_stale(const Plan *plan, const Prelink *prelink) {
  return vec_contains(plan->facts->stale_prelinks, prelink->link) ||
         ANY(module, prelink->modules, has_changed_since(prelink->link, module));
}

const char *prelink_fault(const Plan *plan, const Demands *demands, const Prelink *prelink) {
  const char *fault = find_overlap(demands, prelink);
  if (!fault)
    fault = find_absent_module(plan, prelink);
  if (!fault)
    fault = find_wrong_target(prelink);
  if (!fault)
    fault = find_pruned_entity(demands, prelink);
  if (!fault && is_stale(plan, prelink))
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

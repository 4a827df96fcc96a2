// Device links that the build has already made. If one is bad, all give way to a single new one.
#include "plan/steps.h"
#include "target/cpu.h"

typedef struct {
  Plan *plan;
  NameMap links;
  NameMap present; // registrar → module
} Coverage;

static bool is_device_link(const Input *input) {
  return input->cuda && input->cuda->covered.count;
}

NameMap prelink_coverage(const Plan *plan) {
  NameMap coverage = {0};
  FOR_EACH (object, plan->resolution->objects)
    if (is_device_link(object) && !plan->prelink_fault)
      FOR_EACH (id, object->cuda->covered)
        name_map_set(&coverage, registrar_of(id), object);
  return coverage;
}

static Coverage find_coverage(Plan *plan) {
  Coverage coverage = {.plan = plan, .links = prelink_coverage(plan)};
  FOR_EACH (object, plan->resolution->objects)
    if (object->cuda && coverage.links.count)
      FOR_EACH (module, object->cuda->modules)
        name_map_set(&coverage.present, module->registrar, module);
  return coverage;
}

static Modules modules_of(const Coverage *coverage, const Input *link) {
  const Cuda *cuda = link->cuda;
  Strings ids = cuda->link_order.count == cuda->covered.count ? cuda->link_order : cuda->covered;
  Modules modules = {0};
  FOR_EACH (id, ids) {
    Module *module = name_map_get(&coverage->present, registrar_of(id));
    if (module)
      vec_push(&modules, module);
  }
  return modules;
}

static const char *find_overlap(const Coverage *coverage, const Input *link) {
  FOR_EACH (id, link->cuda->covered) {
    const Input *other = name_map_get(&coverage->links, registrar_of(id));
    bool is_hidden = symbols_find(link->symbols, registrar_of(id))->flags & SYMBOL_HIDDEN;
    FOR_EACH (shared, coverage->plan->resolution->shared)
      if (!is_hidden && is_device_link(shared) && strings_contain(shared->cuda->covered, id))
        other = shared;
    if (other != link)
      return format("it covers a module that %s covers too", other->name);
  }
  return NULL;
}

// The module may be in a shared library that was left open for this very link.
static const char *find_absent_id(const Coverage *coverage, const Input *link) {
  return FIND(id, link->cuda->covered,
              !resolution_binding(coverage->plan->resolution, wrapper_of(id)).definer);
}

// nvlink skips a module that has no code for a target. If device code called the module, the link
// would have failed, so only what the host uses can have been lost.
static const Module *find_skipped(Modules modules, Arch target) {
  return FIND(module, modules,
              !module_supplies(module, target) && !module_id_is_runtime(module->id) &&
                  module_has_entities(module));
}

static const char *describe_skipped(const Module *module, Arch target) {
  return format("it is for %s, and %s has only %s", arch_name(target), module->input->name,
                module_forms(module));
}

static Archs targets_of(const Input *link) {
  Archs targets = {0};
  FOR_EACH (image, link->cuda->images)
    FOR_EACH (code, image->codes)
      if (code->kind == CODE_MACHINE)
        archs_add(&targets, code->arch);
  return targets;
}

// A link that is whole for one GPU may be all that the build needs.
static const char *find_wrong_target(const Input *link, Modules modules) {
  Archs targets = targets_of(link);
  FOR_EACH (target, targets)
    if (!find_skipped(modules, *target))
      return NULL;
  return targets.count ? describe_skipped(find_skipped(modules, targets.at[0]), targets.at[0])
                       : NULL;
}

static bool is_covered_by(const Coverage *coverage, const Input *object, const Input *link) {
  if (!object->cuda || !object->cuda->modules.count || object->cuda->programs.count)
    return false;
  FOR_EACH (module, object->cuda->modules)
    if (name_map_get(&coverage->links, module->registrar) != link)
      return false;
  return true;
}

static bool is_left_out(LinkedCubins cubins, Name name) {
  FOR_EACH (cubin, cubins)
    if (!cubin->is_readable || cubin_has_entity(cubin, name))
      return false;
  return cubins.count;
}

// nvlink drops the kernels that none of its own inputs launches. One that they do launch is gone
// only if the user has asked for that.
static const char *find_pruned_entity(const Coverage *coverage, const Input *link) {
  EntityUses uses = entity_uses(coverage->plan);
  LinkedCubins cubins = {0};
  FOR_EACH (use, uses) {
    if (!is_covered_by(coverage, use->definer, link) ||
        is_covered_by(coverage, use->referrer, link))
      continue;
    cubins = cubins.count ? cubins : cuda_linked_cubins(link);
    if (is_left_out(cubins, use->name))
      return format("it left out %s, which %s uses", text_demangle(name_text(use->name)),
                    use->referrer->name);
  }
  return NULL;
}

static const char *find_fault(const Coverage *coverage, const Input *link) {
  Modules modules = modules_of(coverage, link);
  const char *id = find_absent_id(coverage, link), *fault = find_overlap(coverage, link);
  // A library of nothing but the device link is completed by the program.
  if (!fault && id && (modules.count || !coverage->plan->line.is_shared))
    fault = format("it covers the module %s, which is not in the link", id);
  fault = fault ? fault : find_wrong_target(link, modules);
  fault = fault ? fault : find_pruned_entity(coverage, link);
  if (!fault && vec_contains(coverage->plan->facts->stale_prelinks, link))
    fault = "it holds code from before its modules were last compiled";
  return fault;
}

// A link that lacks only -lcudadevrt is good once it has it.
static bool add_device_runtime(const Coverage *coverage, const Input *link) {
  Plan *plan = coverage->plan;
  const char *id = find_absent_id(coverage, link);
  if (!id || !module_id_is_runtime(id) || !plan->settings->add_libraries ||
      !plan_find_catalog(plan))
    return false;
  const Module *runtime = device_runtime_module(plan->catalog);
  if (!runtime || !text_equal(runtime->id, id) ||
      resolution_provider(plan->resolution, runtime->wrapper))
    return false;
  plan_add_library(plan, catalog_named(plan->catalog, "cudadevrt", true),
                   name_text(runtime->wrapper), link);
  return true;
}

void prelinks_replace(Plan *plan, const Input *link, const char *reason) {
  plan->prelink_fault = format("the device link in %s is faulty: %s", link->name, reason);
  const char *advice =
      format("leave %s out, or device-link all the modules in one step", link->name);
  Message *message = plan_warn(plan, format("replaced the device link in %s", link->name));
  message_line(message, "%s", reason);
  message_line(message, "fix: %s", advice);
  plan_record(plan, (Repair){format("replace the earlier device link: %s", reason), NULL,
                             link->name, advice});
}

// With its registration functions weak, a device link gives way to the new one and is never called.
// Its references to modules that are not in the link must not fail the link either.
Names plan_weak_names(const Plan *plan, const Input *object) {
  return MAP_IF(
      Names, symbol, vec_contains(plan->weakened, object) ? object->symbols : (Symbols){0},
      symbol_is_defined(symbol) ? text_starts(name_text(symbol->name), REGISTER_PREFIX)
                                : text_starts(name_text(symbol->name), WRAPPER_PREFIX) &&
                                      !resolution_binding(plan->resolution, symbol->name).definer,
      symbol->name);
}

// A member of an ordinary archive needs no removing: the new link defines its names first.
static bool remove_link(Plan *plan, Input *link) {
  const Source *source = resolution_source(plan->resolution, link);
  bool is_alone = cuda_is_only_device_link(link);
  if (!source || vec_contains(plan->weakened, link) || (is_alone && !source_is_object(source)))
    return false;
  if (!is_alone)
    vec_push(&plan->weakened, link);
  if (!source_is_object(source)) {
    plan_add_first(plan, NULL, link);
    return true;
  }
  Inputs members = source->input == link ? (Inputs){&link, 1, 1} : archive_members(source->input);
  Items rest = {0};
  FOR_EACH (member, members)
    if ((member != link || !is_alone) && member->kind == INPUT_OBJECT)
      vec_push(&rest, item_standing_for(member, source->state));
  plan_replace_source(plan, source, rest);
  return true;
}

bool prelink_is_faulty(Plan *plan) {
  Coverage coverage = find_coverage(plan);
  return ANY(object, plan->resolution->objects,
             plan->settings->device_link && is_device_link(object) &&
                 find_fault(&coverage, object));
}

bool repair_prelinks(Plan *plan) {
  if (!plan->settings->device_link)
    return false;
  Coverage coverage = find_coverage(plan);
  FOR_EACH (object, plan->resolution->objects) {
    if (!is_device_link(object))
      continue;
    if (plan->prelink_fault) {
      if (remove_link(plan, object))
        return true;
      continue;
    }
    if (add_device_runtime(&coverage, object))
      return true;
    const char *fault = find_fault(&coverage, object);
    if (fault) {
      prelinks_replace(plan, object, fault);
      return true;
    }
  }
  return false;
}

void remark_on_prelinks(Plan *plan) {
  Coverage coverage = find_coverage(plan);
  FOR_EACH (object, plan->resolution->objects) {
    if (!is_device_link(object) || !coverage.links.count || !plan->settings->device_link)
      continue;
    Modules modules = modules_of(&coverage, object);
    FOR_EACH (target, targets_of(object)) {
      const Module *module = find_skipped(modules, *target);
      if (!module)
        continue;
      Message *message =
          message_add(&plan->remarks, WARNING, "the device link in %s lacks kernels for %s",
                      object->name, arch_name(*target));
      message_line(message, "%s", describe_skipped(module, *target));
      message_line(message, "fix: compile every module for %s, or none", arch_name(*target));
    }
  }
}

static bool is_before(struct timespec a, struct timespec b) {
  return a.tv_sec < b.tv_sec || (a.tv_sec == b.tv_sec && a.tv_nsec < b.tv_nsec);
}

// The time of an archive says nothing about a member's. Such a link is compared too, unless that
// would take a run of LTO. Only the release that made a link can be expected to make the same
// again.
static bool is_suspect(Plan *plan, Prelink *prelink) {
  const Input *link = prelink->link;
  bool is_newer = !link->archive, has_lto = false;
  FOR_EACH (module, prelink->modules) {
    if (module->fatbin.damage || module->fatbin.has_unknown)
      return false;
    if (family_of_input(module->input))
      continue;
    prelink->is_older |= is_before(link->modified, module->input->modified);
    is_newer &= is_before(module->input->modified, link->modified);
    FOR_EACH (code, module->fatbin.codes)
      has_lto |= code->kind == CODE_LTO;
  }
  Toolkit *toolkit = is_newer || (has_lto && !prelink->is_older) ? NULL : plan_find_toolkit(plan);
  return toolkit && toolkit->nvlink && toolkit->fatbinary && link->machine == cpu.machine &&
         toolkit_release(toolkit) == cuda_release(link);
}

void find_suspects(Plan *plan) {
  Coverage coverage = find_coverage(plan);
  if (!coverage.links.count || !plan->settings->device_link)
    return;
  FOR_EACH (object, plan->resolution->objects) {
    if (!is_device_link(object) || object->cuda->images.count != 1)
      continue;
    Prelink prelink = {.link = object, .modules = modules_of(&coverage, object)};
    if (prelink.modules.count != object->cuda->covered.count || !is_suspect(plan, &prelink))
      continue;
    prelink.cubins = cuda_linked_cubins(object);
    vec_push(&plan->suspects, prelink);
  }
}

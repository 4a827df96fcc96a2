// A call from device code leaves no trace in the host symbols. So to find the members that it needs
// takes a second resolution, over the names in the GPU code.
#include "repair/device/members.h"

#include "device/variables.h"
#include "plan/edit.h"
#include "repair/device/faults.h"
#include "repair/device/offers.h"
#include "repair/device/open_libraries.h"

typedef struct {
  Plan *plan;
  NameMap coverage;   // registrar → prelink
  NameMap present;    // wrapper → module in the link
  NameMap definers;   // device name → module in the link
  NameMap candidates; // device name → first module in an archive
  NameMap outsiders;  // device name → first module that no archive's index shows
  bool has_candidates, has_outsiders;
  size_t objects_seen;
  Modules modules, covered;
} Closure;

static bool is_covered(const Plan *plan, const NameMap *coverage, const Module *module) {
  if (!module->calls_registrar)
    return plan_has_clangs_link(plan);
  if (name_map_get(coverage, module->registrar))
    return true;
  // A shared library that holds the module too registers its own copy, not this one.
  Input *definer = resolution_binding(plan->resolution, module->registrar).definer;
  if (!definer || !definer->path)
    return false;
  return definer->kind == INPUT_SHARED ? !input_defines(definer, module->wrapper) : !definer->cuda;
}

static void offer_definitions(const Closure *closure, NameMap *map, Modules modules) {
  modules_read(modules, closure->plan->settings->jobs);
  FOR_EACH (module, modules)
    FOR_EACH (symbol, module_symbols(module))
      if (symbol_is_defined(symbol) && !name_map_get(map, symbol->name))
        name_map_set(map, symbol->name, module);
}

static void take_new_objects(Closure *closure) {
  const Inputs *objects = &closure->plan->resolution->objects;
  Modules uncovered = {0};
  for (; closure->objects_seen < objects->count; closure->objects_seen++) {
    FOR_EACH (module, cuda_modules(objects->at[closure->objects_seen])) {
      // A shared library's copy gives way once the line has been resolved again.
      const Module *known = name_map_get(&closure->present, module->wrapper);
      if (known == module || (known && known->input->kind == INPUT_SHARED))
        continue;
      name_map_set(&closure->present, module->wrapper, module);
      if (is_covered(closure->plan, &closure->coverage, module))
        vec_push(&closure->covered, module);
      else
        vec_push(&uncovered, module);
    }
  }
  offer_definitions(closure, &closure->definers, uncovered);
  vec_append(&closure->modules, uncovered);
  free(uncovered.at);
}

static void take_shared_modules(Closure *closure) {
  Modules fresh = {0};
  FOR_EACH (module, closure->plan->device.library_modules) {
    if (name_map_get(&closure->present, module->wrapper))
      continue;
    name_map_set(&closure->present, module->wrapper, module);
    vec_push(&fresh, module);
  }
  offer_definitions(closure, &closure->definers, fresh);
  vec_append(&closure->modules, fresh);
}

static void find_candidates(Closure *closure) {
  closure->has_candidates = true;
  offer_definitions(closure, &closure->candidates,
                    FILTER(module, modules_in_libraries(closure->plan),
                           !name_map_get(&closure->present, module->wrapper)));
}

// A device name may be in one of NVIDIA's static libraries that the line lacks, as NVSHMEM's are.
static Module *add_defining_library(Plan *plan, Name name, const Module *caller) {
  const Family *family = family_of_symbol(name_text(name));
  if (!family || !family_is_apart(family) || !plan->settings->add_libraries)
    return NULL;
  FOR_EACH (library, catalog_libraries(plan_catalog(plan), family)) {
    if (!library->is_static || plan_takes_library(plan, library))
      continue;
    FOR_EACH (member, archive_members(library_input(library))) {
      Module *module = FIND(each, cuda_modules(member), symbols_define(module_symbols(each), name));
      if (module && !plan_has_added(plan, library->path))
        plan_add_library(plan, library, name_text(name), caller ? caller->input : member);
      if (module)
        return module;
    }
  }
  return NULL;
}

static bool wrapper_leads_elsewhere(const Plan *plan, const Module *module) {
  const Input *member = module->input;
  // A library that has only just been added has not offered its members yet.
  bool is_new = member->archive && plan_has_added(plan, member->archive->path) &&
                !resolution_source(plan->resolution, member);
  return (!is_new && resolution_offered(plan->resolution, module->wrapper) != member) ||
         resolution_binding(plan->resolution, module->wrapper).definer;
}

// As in clang's own link, the member's host code stays out unless the host needs it.
static void borrow(Closure *closure, Module *module, Name cause, const Module *caller) {
  Plan *plan = closure->plan;
  if (!name_map_get(&plan->device.pulled, module->wrapper))
    plan_record(plan, format("take the device code of %s", module->input->name), name_text(cause),
                caller ? caller->input->name : NULL, NULL);
  name_map_set(&plan->device.pulled, module->wrapper, module);
  name_map_set(&closure->present, module->wrapper, module);
  offer_definitions(closure, &closure->definers, (Modules){&module, 1, 1});
  vec_push(&closure->modules, module);
}

// The registration object pulls a member by naming its wrapper. Where that name would find another
// file first, the line gets a copy of the member.
static void pull(Closure *closure, Module *module, Name cause, const Module *caller) {
  Plan *plan = closure->plan;
  Input *member = module->input;
  bool is_runtime = module->is_runtime;
  if (is_runtime)
    plan_add_first(plan, member->archive->path, NULL);
  else if (wrapper_leads_elsewhere(plan, module))
    plan_add_first(plan, NULL, member);
  name_map_set(&plan->device.pulled, module->wrapper, module);
  plan_record(plan, format("take %s for its device code", member->name), name_text(cause),
              caller ? caller->input->name : NULL,
              is_runtime ? "add -lcudadevrt after the objects" : NULL);
  resolution_pull(plan->resolution, member);
  take_new_objects(closure);
}

static Module *find_definer(Closure *closure, Name name, const Module *caller) {
  if (!closure->has_candidates)
    find_candidates(closure);
  Module *module = name_map_get(&closure->candidates, name);
  if (module || (module = add_defining_library(closure->plan, name, caller)))
    return module;
  module = device_runtime_module(plan_catalog(closure->plan));
  if (module && (name == module->wrapper || symbols_define(module_symbols(module), name)))
    return module;
  if (!closure->has_outsiders)
    offer_definitions(closure, &closure->outsiders, modules_outside_indexes(closure->plan));
  closure->has_outsiders = true;
  return name_map_get(&closure->outsiders, name);
}

// Returns false if that has changed the line.
static bool keep_library(Plan *plan, const Input *shared, Name cause, const Module *caller) {
  if (!open_library_keep(plan, shared))
    return true;
  plan_record(plan, format("keep %s for its device code", shared->name), name_text(cause),
              caller ? caller->input->name : NULL,
              format("put -Wl,--no-as-needed before %s", shared->name));
  return false;
}

// Returns false if the name is locked away in a prelink, or is in a library that was to be dropped.
static bool need(Closure *closure, Name name, const Module *caller) {
  // The driver supplies these.
  if (text_matches(name_text(name), "vprintf malloc free __assertfail __cuda_syscall*"))
    return true;
  Module *module = name_map_get(&closure->definers, name);
  if (!module && (module = find_definer(closure, name, caller)) &&
      !name_map_get(&closure->present, module->wrapper)) {
    if (module->input->kind == INPUT_SHARED)
      return keep_library(closure->plan, module->input, name, caller);
    if (module->is_in_output)
      pull(closure, module, name, caller);
    else
      borrow(closure, module, name, caller);
  }
  closure->plan->device.calls_device_runtime |=
      module && module->is_runtime && name != module->wrapper;
  const Input *link = module ? name_map_get(&closure->coverage, module->registrar) : NULL;
  if (link)
    prelinks_replace(closure->plan, link,
                     format("%s needs %s, which is closed inside it",
                            caller ? caller->input->name : "new device code",
                            text_demangle(name_text(name))));
  return !link;
}

static bool close_over_calls(Closure *closure) {
  offer_definitions(closure, &closure->definers, closure->covered);
  if (!ALL(name, closure->plan->facts->device_wanted, need(closure, name, NULL)))
    return false;
  for (size_t i = 0; i < closure->modules.count; i++) {
    Module *module = closure->modules.at[i];
    FOR_EACH (symbol, module_symbols(module))
      if (symbol_is_needed(symbol) && !need(closure, symbol->name, module))
        return false;
  }
  return true;
}

// Returns false if a prelink has its own copy of a variable that the new device link would have.
static bool keep_variables_single(Closure *closure) {
  Modules prelinked =
      FILTER(each, closure->covered, name_map_get(&closure->coverage, each->registrar));
  SharedVariable variable = variable_in_both(prelinked, closure->modules);
  if (variable.first)
    prelinks_replace(closure->plan, name_map_get(&closure->coverage, variable.first->registrar),
                     format("%s would get a second copy of %s, which is closed inside it",
                            variable.second->input->name, text_demangle(name_text(variable.name))));
  return !variable.first;
}

Modules modules_uncovered(const Plan *plan) {
  NameMap coverage = prelink_coverage(plan);
  Modules uncovered = {0};
  FOR_EACH (object, plan->resolution->objects)
    FOR_EACH (module, cuda_modules(object))
      if (plan->settings->device_link && !is_covered(plan, &coverage, module))
        vec_push(&uncovered, module);
  vec_append(&uncovered, open_libraries_modules(plan));
  // With nothing to register, no host code could tell whether clang's modules were linked.
  if (ALL(module, uncovered, !module->calls_registrar && !module_has_entities(module)))
    uncovered.count = 0;
  return uncovered;
}

bool modules_gather(Plan *plan, Modules *modules) {
  Closure closure = {.plan = plan, .coverage = prelink_coverage(plan)};
  take_new_objects(&closure);
  take_shared_modules(&closure);
  bool is_closed = close_over_calls(&closure) && keep_variables_single(&closure);
  *modules = closure.modules;
  free(closure.present.at);
  free(closure.definers.at);
  free(closure.candidates.at);
  free(closure.outsiders.at);
  return is_closed;
}

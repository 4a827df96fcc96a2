#include "repair/device/open_libraries.h"

#include "plan/edit.h"

// A library that has the module too and exports its registrar registers its own copy, and a second
// registrar in the program would take that call away from it. So such a module is left alone.
static bool is_left_to_program(const Plan *plan, const Module *module) {
  const Input *definer = resolution_binding(plan->resolution, module->registrar).definer;
  return !(definer && definer->path) &&
         !ANY(other, plan->resolution->shared,
              other->cuda && input_defines(other, module->registrar)) &&
         !plan_trusts_supply(plan, module->registrar);
}

Modules open_library_modules(const Plan *plan, Input *shared) {
  if (!plan_makes_program(plan) || !plan->settings->device_link || family_of_input(shared))
    return (Modules){0};
  return FILTER(module, shared_open_modules(shared), is_left_to_program(plan, module));
}

// The loader takes one library for each name.
Modules open_libraries_modules(const Plan *plan) {
  Inputs libraries = FILTER(each, plan->resolution->shared, each->cuda);
  if (plan_makes_program(plan))
    vec_append(&libraries, plan_indirect_libraries(plan));
  Modules modules = {0};
  Table seen = {0};
  FOR_EACH (library, libraries)
    if (table_add(&seen, library->dynamic.soname ? library->dynamic.soname : library->path))
      vec_append(&modules, open_library_modules(plan, library));
  return modules;
}

bool open_library_keep(Plan *plan, const Input *shared) {
  const Source *source = resolution_source(plan->resolution, shared);
  if (!source || !source->state.as_needed)
    return false;
  if (!source->is_from_script) {
    source->item->state.as_needed = false;
    return true;
  }
  Item *item = item_of_source(source);
  item->state.as_needed = false;
  plan_replace_source(plan, source, (Items){&item, 1, 1});
  return true;
}

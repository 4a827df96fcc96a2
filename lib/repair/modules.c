// Modules that no device link covers: the cause of an undefined __cudaRegisterLinkedBinary. The
// line gets a stand-in for the object that cudald's own device link will make.
#include "device/choice.h"
#include "device/open_libraries.h"
#include "repair/repairs.h"

static Input *describe_registration(const Plan *plan) {
  static const char *const calls[] = {"__cudaRegisterFatBinary", "__cudaRegisterFatBinaryEnd",
                                      "__cudaUnregisterFatBinary", "atexit"};
  Input *input = input_make("the device link");
  FOR_EACH (module, plan->modules) {
    if (!module->calls_registrar)
      continue;
    bool is_pulled = name_map_get(&plan->pulled, module->wrapper) == module;
    vec_push(&input->symbols, (Symbol){module->registrar, SYMBOL_DEFINED});
    if (module->is_in_output)
      vec_push(&input->symbols, (Symbol){module->wrapper, is_pulled ? 0 : SYMBOL_WEAK});
  }
  for (size_t i = 0; i < COUNT_OF(calls); i++)
    vec_push(&input->symbols, (Symbol){name_of(calls[i]), 0});
  return input;
}

static bool set_modules(Plan *plan, Modules modules) {
  if (modules_equal(modules, plan->modules) && (modules.count || !plan->registration))
    return false;
  plan->modules = modules;
  if (modules.count) {
    plan->registration->stand_in = describe_registration(plan);
  } else {
    line_replace(&plan->line, plan->registration, (Items){0});
    plan->registration = NULL;
  }
  return true;
}

// Nothing is registered until every module has reported, so each library that the plan counts on
// must really be loaded, whatever the linker makes of --as-needed.
static bool keep_libraries(Plan *plan) {
  bool has_changed = false;
  FOR_EACH (shared, plan->resolution->shared) {
    if (!shared_open_modules(shared).count && !library_is_users(shared))
      continue;
    has_changed |= open_library_keep(plan, shared);
    if (has_changed && resolution_source(plan->resolution, shared)->is_from_script)
      break;
  }
  return has_changed;
}

bool repair_modules(Plan *plan) {
  Modules modules = modules_uncovered(plan);
  if (!plan->is_unsound)
    return modules.count;
  plan->shared_modules = FILTER(module, modules, module->input->kind == INPUT_SHARED);
  if (plan->shared_modules.count && keep_libraries(plan))
    return true;
  if (!modules.count)
    return set_modules(plan, modules);
  plan->has_uncovered_modules = true;
  if (!plan_require_toolkit(plan, format("%s needs a device link", modules.at[0]->input->name)))
    return false;
  // The registration object goes in before anything that it pulls.
  if (!plan->registration)
    plan->registration = plan_add_first(plan, NULL, input_make("the device link"));
  return !modules_close(plan, &modules) || set_modules(plan, modules);
}

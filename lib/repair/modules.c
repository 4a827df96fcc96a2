// Modules that no device link covers: the cause of an undefined __cudaRegisterLinkedBinary. The
// line gets a stand-in for the object that cudald's own device link will make.
#include "device/choice.h"
#include "repair/repairs.h"

static Input *describe_registration(const Plan *plan) {
  static const char *const calls[] = {"__cudaRegisterFatBinary", "__cudaRegisterFatBinaryEnd",
                                      "__cudaUnregisterFatBinary", "atexit"};
  Input *input = input_make("the device link");
  FOR_EACH (module, plan->modules) {
    bool is_pulled = name_map_get(&plan->pulled, module->wrapper) == module;
    vec_push(&input->symbols, (Symbol){module->registrar, SYMBOL_DEFINED | SYMBOL_HIDDEN});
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

bool repair_modules(Plan *plan) {
  Modules modules = modules_open(plan);
  if (!plan->is_unsound)
    return modules.count;
  if (!modules.count)
    return set_modules(plan, modules);
  plan->has_open_modules = true;
  if (!plan_require_toolkit(plan, format("%s needs a device link", modules.at[0]->input->name)))
    return false;
  // The registration object goes in before anything that it pulls.
  if (!plan->registration)
    plan->registration = plan_add_first(plan, NULL, input_make("the device link"));
  return !modules_close(plan, &modules) || set_modules(plan, modules);
}

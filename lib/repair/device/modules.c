// Modules that no device link covers: the cause of an undefined __cudaRegisterLinkedBinary. The
// line gets a stand-in for the object that cudald's own device link will make.
#include "repair/device/members.h"
#include "repair/device/open_libraries.h"
#include "repair/repairs.h"

static bool set_modules(Plan *plan, Modules modules) {
  if (modules_equal(modules, plan->device.modules) && (modules.count || !plan->registration))
    return false;
  plan->device.modules = modules;
  if (modules.count) {
    plan->registration->stand_in = input_make("the device link");
    plan->registration->stand_in->symbols = device_link_symbols(&plan->device);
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

bool detect_modules(const Plan *plan) {
  return modules_uncovered(plan).count;
}

bool apply_modules(Plan *plan) {
  Modules modules = modules_uncovered(plan);
  plan->device.library_modules = FILTER(module, modules, module->input->kind == INPUT_SHARED);
  if (plan->device.library_modules.count && keep_libraries(plan))
    return true;
  if (!modules.count)
    return set_modules(plan, modules);
  plan->has_uncovered_modules = true;
  if (!plan_require_toolkit(plan, format("%s needs a device link", modules.at[0]->input->name)))
    return false;
  // The registration object goes in before anything that it pulls.
  if (!plan->registration)
    plan->registration = plan_add_first(plan, NULL, input_make("the device link"));
  return !modules_gather(plan, &modules) || set_modules(plan, modules);
}

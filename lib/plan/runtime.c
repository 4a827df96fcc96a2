// Which CUDA runtime a program gets. The static one hides its names, so it cannot serve a shared
// library. It is a single archive member, so it would clash with any of its names that the user's
// objects define, and take those that the user's shared libraries define.
//
// Where a program device-links a library's modules, the program registers the image and the library
// its kernels. Both must do so with one runtime, which only the shared one can be.
#include "plan/query.h"

static bool names_runtime(const Input *shared) {
  return ANY(needed, shared->dynamic.needed, runtime_major(needed));
}

const Symbol *runtime_unmet_call(const Plan *plan, const Input *shared) {
  if (names_runtime(shared) || family_of_input(shared))
    return NULL;
  FOR_EACH (symbol, shared->symbols) {
    if (!symbol_is_needed(symbol) || family_of_symbol(name_text(symbol->name)) != family_runtime)
      continue;
    const Input *definer = resolution_binding(plan->resolution, symbol->name).definer;
    bool is_unmet = definer ? family_of_input(definer) == family_runtime
                            : !plan_allows_undefined(plan, symbol->name);
    if (is_unmet && !plan_trusts_supply(plan, symbol->name) && plan_family_of(plan, symbol->name))
      return symbol;
  }
  return NULL;
}

const Input *runtime_unmet_caller(const Plan *plan) {
  return FIND(shared, plan->resolution->shared, runtime_unmet_call(plan, shared));
}

bool runtime_registers_for(const Input *shared) {
  return ANY(symbol, shared->symbols,
             !symbol_is_defined(symbol) &&
                 text_matches(name_text(symbol->name), ENTITY_REGISTRARS));
}

const Input *runtime_image_user(const Plan *plan) {
  const Input *latest = NULL;
  FOR_EACH (module, plan->device.library_modules)
    if (module->input != latest && runtime_registers_for(latest = module->input))
      return latest;
  return NULL;
}

bool runtime_is_added(const Plan *plan) {
  return ANY(source, plan->resolution->sources.list,
             source->input && source->item->added &&
                 family_of_input(source->input) == family_runtime);
}

bool runtime_is_static(const Plan *plan) {
  return ANY(object, plan->resolution->objects,
             object->archive && family_of_input(object) == family_runtime);
}

// In an object, a weak definition is there to be overridden.
static bool is_users_own(Binding binding) {
  if (!binding.definer || family_of_input(binding.definer))
    return false;
  return binding.definer->kind == INPUT_SHARED ? binding.referrer != NULL : !binding.is_weak;
}

const Symbol *runtime_users_part(const Plan *plan) {
  const Library *archive = catalog_named(plan_catalog(plan), "cudart_static", true);
  if (!archive)
    return NULL;
  return FIND(symbol, library_input(archive)->symbols,
              is_users_own(resolution_binding(plan->resolution, symbol->name)) &&
                  family_of_symbol(name_text(symbol->name)) == family_runtime);
}

static bool leaves_modules_open(const Plan *plan) {
  return plan->line.is_shared && !plan->settings->device_link &&
         ANY(name, plan->resolution->undefined, text_starts(name_text(name), REGISTER_PREFIX));
}

bool runtime_should_be_static(const Plan *plan) {
  if (plan_is_static(plan))
    return true;
  if (runtime_unmet_caller(plan))
    return false;
  if (plan->settings->runtime != RUNTIME_ANY)
    return plan->settings->runtime == RUNTIME_STATIC;
  return !runtime_image_user(plan) && !leaves_modules_open(plan) &&
         !ANY(shared, plan->resolution->shared, names_runtime(shared)) && !runtime_users_part(plan);
}

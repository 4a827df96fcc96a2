// One runtime for each program. The static one hides its names, so it cannot serve a shared
// library, and it is a single member, so none of its names can be defined by the user as well.
#include "plan/steps.h"

unsigned runtime_major(const char *soname) {
  const char *version = soname ? text_after(soname, "libcudart.so.") : NULL;
  return version ? (unsigned)strtoul(version, NULL, 10) : 0;
}

static bool names_runtime(const Input *shared) {
  return ANY(needed, shared->needed, runtime_major(needed));
}

// A runtime function that a shared input calls and has no library for.
static const Symbol *open_call(Plan *plan, const Input *shared) {
  if (names_runtime(shared) || family_of_input(shared))
    return NULL;
  FOR_EACH (symbol, shared->symbols) {
    if (!symbol_is_needed(symbol) || family_of_symbol(name_text(symbol->name)) != family_runtime)
      continue;
    const Input *definer = resolution_binding(plan->resolution, symbol->name).definer;
    if ((!definer || family_of_input(definer) == family_runtime) &&
        !plan_trusts_supply(plan, symbol->name) && plan_family_of(plan, symbol->name))
      return symbol;
  }
  return NULL;
}

static const Input *shared_input_with_open_call(Plan *plan) {
  return FIND(shared, plan->resolution->shared, open_call(plan, shared));
}

static bool user_defines_part(const Plan *plan) {
  const Library *archive = catalog_named(plan->catalog, "cudart_static", true);
  if (!archive)
    return false;
  FOR_EACH (symbol, library_input(archive)->symbols) {
    Binding binding = resolution_binding(plan->resolution, symbol->name);
    if (binding.definer && !binding.is_weak && binding.definer->kind == INPUT_OBJECT &&
        family_of_symbol(name_text(symbol->name)) == family_runtime)
      return true;
  }
  return false;
}

bool runtime_should_be_static(Plan *plan) {
  if (plan_is_static(plan))
    return true;
  if (shared_input_with_open_call(plan))
    return false;
  if (plan->settings->runtime != RUNTIME_ANY)
    return plan->settings->runtime == RUNTIME_STATIC;
  FOR_EACH (shared, plan->resolution->shared)
    if (names_runtime(shared))
      return false;
  return !user_defines_part(plan);
}

static bool exchange(Plan *plan, const Source *source, const Input *user) {
  bool to_static = source->input->kind == INPUT_SHARED;
  Catalog *catalog = user ? plan_catalog(plan, format("%s needs the shared runtime", user->name))
                          : plan_find_catalog(plan);
  const Library *library =
      catalog ? catalog_named(catalog, to_static ? "cudart_static" : "cudart", to_static) : NULL;
  if (!library)
    return false;

  plan_record(plan, (Repair){format("take %s for %s", library->path, source->name),
                             user ? name_text(open_call(plan, user)->name) : NULL,
                             user ? user->name : NULL,
                             format("write -l%s for %s", library->name, source->name)});
  plan_replace_with_library(plan, source, library);
  return true;
}

bool repair_runtime(Plan *plan) {
  if (plan_is_static(plan) || !plan->settings->add_libraries)
    return false;
  RuntimeChoice choice = plan->settings->runtime;
  FOR_EACH (source, plan->resolution->sources.list) {
    if (!source->input || family_of_input(source->input) != family_runtime)
      continue;
    const Input *user = shared_input_with_open_call(plan);
    bool is_wrong = source->input->kind == INPUT_ARCHIVE
                        ? user || choice == RUNTIME_SHARED
                        : source->input->kind == INPUT_SHARED && !user && choice == RUNTIME_STATIC;
    if (is_wrong)
      return exchange(plan, source, user);
  }
  return false;
}

bool runtime_is_hidden_from_library(Plan *plan) {
  FOR_EACH (object, plan->resolution->objects)
    if (object->archive && family_of_input(object) == family_runtime)
      return plan->settings->add_libraries && shared_input_with_open_call(plan);
  return false;
}

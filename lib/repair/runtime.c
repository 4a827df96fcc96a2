// The line names the static CUDA runtime where the shared one is needed, or the other way round.
#include "repair/repairs.h"

static bool exchange(Plan *plan, const Source *source, const Input *user) {
  bool to_static = source->input->kind == INPUT_SHARED;
  if (user && !plan_require_toolkit(plan, format("%s needs the shared runtime", user->name)))
    return false;
  Catalog *catalog = plan_catalog(plan);
  const Library *library =
      catalog ? catalog_named(catalog, to_static ? "cudart_static" : "cudart", to_static) : NULL;
  if (!library)
    return false;

  const Symbol *call = user ? runtime_unmet_call(plan, user) : NULL;
  plan_record(plan, format("take %s for %s", library->path, source->name),
              call ? name_text(call->name) : NULL, user ? user->name : NULL,
              format("write -l%s for %s", library->name, source->name));
  plan_replace_with_library(plan, source, library);
  return true;
}

bool detect_runtime(const Plan *plan) {
  return plan->settings->add_libraries && runtime_is_static(plan) && runtime_unmet_caller(plan);
}

bool apply_runtime(Plan *plan) {
  if (!plan->settings->add_libraries)
    return false;
  RuntimeChoice choice = plan->settings->runtime;
  FOR_EACH (source, plan->resolution->sources.list) {
    if (plan_is_static(plan) || !source->input || family_of_input(source->input) != family_runtime)
      continue;
    const Input *user = runtime_unmet_caller(plan);
    user = user || choice == RUNTIME_STATIC ? user : runtime_image_user(plan);
    bool is_wrong = source->input->kind == INPUT_ARCHIVE
                        ? user || choice == RUNTIME_SHARED
                        : source->input->kind == INPUT_SHARED && !user && choice == RUNTIME_STATIC;
    if (is_wrong)
      return exchange(plan, source, user);
  }
  return false;
}

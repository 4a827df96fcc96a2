// Whether a line needs repair whatever the real linker would say of it. Where this cannot be told,
// the answer is no, and the real linker is the judge.
#include "base/file.h"
#include "plan/steps.h"
#include "toolkit/discover.h"

// Constructors are never dropped as dead code. Any other reference may be.
static bool reaches_output(const Plan *plan, Name name) {
  if (vec_contains(plan->facts->left_open, name))
    return true;
  // An unknown linker may not mind a library that stands too early.
  if (plan->facts->flavor == LINKER_UNKNOWN && resolution_provider(plan->resolution, name))
    return false;
  const Input *referrer = resolution_binding(plan->resolution, name).referrer;
  return text_starts(name_text(name), "__cudaRegister") || referrer->kind == INPUT_SHARED ||
         (referrer->path && !plan->line.collects_garbage && !referrer->is_lto);
}

static bool is_open_cuda_name(Plan *plan, Name name) {
  const char *text = name_text(name);
  if (!family_of_symbol(text) || !reaches_output(plan, name) || !plan_lacks(plan, name))
    return false;
  const Source *provider = resolution_provider(plan->resolution, name);
  if (provider && family_of_input(provider->input) && plan->settings->runtime != RUNTIME_NONE)
    return true;
  const Family *family = plan_family_of(plan, name);
  if (!family || provider)
    return family;
  if (!plan->settings->add_libraries ||
      (plan->resolution->sources.has_unread && !plan->facts->left_open.count))
    return false;
  Catalog *catalog = text_starts(text, "__cudaRegister") ? NULL : plan_find_catalog(plan);
  return !catalog || catalog_exports(catalog, family, name);
}

// Only GNU ld and gold would find this library, in a folder that nothing on the line names, and it
// is not from the toolkit that the user has named.
static bool defies_named_toolkit(Plan *plan, const Source *source) {
  return source->input && source->item->kind == ITEM_LIBRARY && family_of_input(source->input) &&
         toolkit_is_named(plan->settings->toolkit) &&
         !paths_contain(plan->line.search_folders, path_folder(source->input->path)) &&
         source_is_stray_cuda(plan, source);
}

bool line_is_unsound(Plan *plan) {
  FOR_EACH (source, plan->resolution->sources.list)
    if (plan->settings->add_libraries &&
        (source_is_missing_cuda(source) || defies_named_toolkit(plan, source)))
      return true;
  if (plan->facts->is_probe)
    return false;
  if (modules_are_open(plan) || prelink_is_faulty(plan) || runtime_is_hidden_from_library(plan))
    return true;
  return ANY(name, plan->resolution->undefined, is_open_cuda_name(plan, name));
}

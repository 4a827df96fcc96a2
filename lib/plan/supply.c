// Who can supply a name that the line leaves undefined: a library that a shared input brings along,
// or one of NVIDIA's.
#include "plan/query.h"
#include "toolkit/removed.h"

static const Dependencies *dependencies_of(const Plan *plan) {
  if (!plan->memo->dependencies) {
    Strings folders = strings_from(plan->line.link_paths, 0);
    vec_append(&folders, loader_expand(plan->line.run_paths, plan->line.output));
    Inputs on_line = sources_shared(&plan->resolution->sources);
    Dependencies found = loader_dependencies(plan->resolution->shared, folders, on_line);
    plan->memo->dependencies = XDUP(Dependencies, &found);
  }
  return plan->memo->dependencies;
}

// One of NVIDIA's libraries has its own family's names and no others.
static bool might_export(const char *library, const char *symbol) {
  const Family *family = family_of_file(library);
  return !family || (family == family_of_symbol(symbol) && !text_starts(symbol, REGISTER_PREFIX));
}

Supply plan_supply(const Plan *plan, Name name) {
  const Dependencies *dependencies = dependencies_of(plan);
  if (name_map_get(&dependencies->definers, name))
    return SUPPLY_CERTAIN;
  return ANY(library, dependencies->absent, might_export(library, name_text(name))) ? SUPPLY_UNKNOWN
                                                                                    : SUPPLY_NONE;
}

bool plan_trusts_supply(const Plan *plan, Name name) {
  return plan_supply(plan, name) >= (plan->is_unsound ? SUPPLY_CERTAIN : SUPPLY_UNKNOWN);
}

bool plan_lacks(const Plan *plan, Name name) {
  Binding binding = resolution_binding(plan->resolution, name);
  if (binding.definer || !binding.referrer)
    return false;
  // As a rule, a linker wants the names of a program's own objects defined on the line itself.
  if (plan->is_unsound && binding.referrer->kind != INPUT_SHARED && plan_must_be_complete(plan))
    return true;
  return !plan_trusts_supply(plan, name);
}

const Family *plan_family_of(const Plan *plan, Name name) {
  const char *text = name_text(name);
  const Family *family = family_of_symbol(text);
  if (!family || text_starts(text, REGISTER_PREFIX) ||
      (family == family_runtime && plan->settings->runtime == RUNTIME_NONE))
    return NULL;
  if (symbol_is_known(text) || removal_of_symbol(text))
    return family;
  Catalog *catalog = plan_catalog(plan);
  return catalog && catalog_exports(catalog, family, name) ? family : NULL;
}

bool source_is_missing_cuda(const Source *source) {
  const char *name = source->input ? NULL : library_name_of_option(source->name);
  return name && (family_of_library(name) || removal_of_library(name));
}

// Who can supply a name that the line leaves undefined: a library that a shared input brings along,
// or one of NVIDIA's.
#include "base/file.h"
#include "load/system.h"
#include "plan/query.h"
#include "toolkit/api/removed.h"
#include "toolkit/glance.h"

// A relative one leads somewhere only while the output is run from one folder.
Strings run_paths_trusted(Strings run_paths) {
  return FILTER(path, run_paths, text_matches(path, "/* $ORIGIN* ${ORIGIN}*"));
}

Load sources_describe_load(const Line *line, const Sources *sources, Inputs needed) {
  Input *output = input_make(line->output);
  output->machine = sources->machine;
  output->has_read_dynamic = true;
  output->dynamic =
      (Dynamic){.needed = MAP(Strings, shared, needed, input_soname(input_load_dynamic(shared))),
                .run_paths = run_paths_trusted(line->run_paths),
                .run_path_is_inherited = line->has_old_tags,
                .has_runpath = line->run_paths.count && !line->has_old_tags,
                .is_program = !line->is_shared};
  Strings folders = strings_from(line->link_paths, 0);
  vec_append(&folders, system_expand(line->run_paths, path_folder(line->output)));
  vec_append(&folders, system_install_folders());
  return (Load){output, line->output, .spares = sources_shared(sources), .spare_folders = folders};
}

Load plan_describe_load(const Plan *plan) {
  return sources_describe_load(&plan->line, &plan->resolution->sources, plan->resolution->shared);
}

static LoadedFiles load_behind(const Plan *plan) {
  Load load = plan_describe_load(plan);
  load.preloaded = plan->resolution->shared;
  load.reads_environment = true;
  loader_start(&load);
  return load.files;
}

bool library_is_users(const Input *shared) {
  return !family_of_input(shared) &&
         !strings_contain(system_default_folders(), path_folder(path_real(shared->path)));
}

Inputs plan_indirect_libraries(const Plan *plan) {
  if (plan->memo->indirect)
    return *plan->memo->indirect;
  Inputs *found = plan->memo->indirect = XCNEW(Inputs);
  if (ANY(shared, plan->resolution->shared, library_is_users(shared)))
    FOR_EACH (each, load_behind(plan))
      if (each->needer && each->file && each->route != ROUTE_PRELOADED &&
          !family_of_input(each->file) && file_holds_modules(each->file->path))
        vec_push(found, input_load(each->file));
  return *found;
}

static const Dependencies *dependencies_of(const Plan *plan) {
  if (plan->memo->dependencies)
    return plan->memo->dependencies;
  Dependencies *found = plan->memo->dependencies = XCNEW(Dependencies);
  FOR_EACH (loaded, load_behind(plan)) {
    if (!loaded->file)
      vec_push(&found->absent, loaded->name);
    else if (loaded->route != ROUTE_PRELOADED)
      FOR_EACH (symbol, input_load(loaded->file)->symbols)
        if (symbol_is_defined(symbol))
          name_set_add(&found->defined, symbol->name);
  }
  return found;
}

// One of NVIDIA's libraries has its own family's names and no others.
static bool might_export(const char *library, const char *symbol) {
  const Family *family = family_of_file(library);
  return !family || (family == family_of_symbol(symbol) && !text_starts(symbol, REGISTER_PREFIX));
}

Supply plan_supply(const Plan *plan, Name name) {
  const Dependencies *dependencies = dependencies_of(plan);
  if (name_set_has(&dependencies->defined, name))
    return SUPPLY_CERTAIN;
  return ANY(library, dependencies->absent, might_export(library, name_text(name))) ? SUPPLY_UNKNOWN
                                                                                    : SUPPLY_NONE;
}

bool plan_trusts_supply(const Plan *plan, Name name) {
  return plan_supply(plan, name) >= (plan->is_unsound ? SUPPLY_CERTAIN : SUPPLY_UNKNOWN);
}

// The line cannot have meant the names of an input that cudald has added. Nor those that a program
// calls before main, where nothing can have brought them in yet.
bool plan_allows_undefined(const Plan *plan, Name name) {
  const UndefinedNames *asked = &plan->line.may_be_undefined;
  const Input *referrer = resolution_binding(plan->resolution, name).referrer;
  if (!referrer || names_include(plan->facts->refused_names, name))
    return false;
  bool is_asked = (referrer->kind == INPUT_SHARED ? asked->of_libraries : asked->of_objects) ||
                  asked->only_warns || strings_contain(asked->names, name_text(name));
  if (!is_asked || (!plan->line.is_shared && text_starts(name_text(name), "__cudaRegister")))
    return false;
  const Source *source = resolution_source(plan->resolution, referrer);
  return !source || !source->item->added;
}

bool plan_lacks(const Plan *plan, Name name) {
  Binding binding = resolution_binding(plan->resolution, name);
  if (binding.definer || !binding.referrer || plan_allows_undefined(plan, name))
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

static bool is_or_stands_for(const Input *input, const Library *library) {
  return input->path && (text_equal(input->path, library->path) ||
                         (family_of_input(input) && library_is_form_of(library, input->path)));
}

bool plan_takes_library(const Plan *plan, const Library *library) {
  return ANY(source, plan->resolution->sources.list,
             source->input && is_or_stands_for(source->input, library));
}

bool source_is_missing_cuda(const Source *source) {
  const char *name = source->input ? NULL : library_name_of_option(source->name);
  return name && (family_of_library(name) || removal_of_library(name));
}

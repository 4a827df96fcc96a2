// A repaired program starts without LD_LIBRARY_PATH.
#include "base/file.h"
#include "load/system.h"
#include "repair/repairs.h"

// The file that is to be loaded for the library, or NULL. The driver's is the system's affair.
static const char *file_to_load(const Plan *plan, const Input *shared) {
  const Family *family = family_of_input(shared);
  if (!family || family->kind == FAMILY_DRIVER)
    return NULL;
  const char *path = shared->path;
  if (folder_is_stubs(path_folder(path))) {
    const Library *real = plan_catalog(plan)
                              ? catalog_named(plan_catalog(plan), library_name_of_file(path), false)
                              : NULL;
    path = real ? real->path : NULL;
  }
  return path && !folder_is_stubs(path_folder(path)) ? path : NULL;
}

// A library looks for its parts in the folder where it was found, so a link to it is not the same.
static bool loader_takes(const Plan *plan, const char *name, const char *path) {
  Load load = plan_describe_load(plan);
  load.root->dynamic.needed = STRINGS(name);
  loader_start(&load);
  const Loaded *loaded = loader_find(&load, name);
  return loaded && loaded->route && path_same(loaded->origin, path_folder(path));
}

static void warn_unwritable(Plan *plan, const char *folder, const Input *shared, const char *fix) {
  Message *message =
      plan_warn(plan, WARN_UNWRITABLE_RUN_PATH, "%s cannot be written as a run path", folder);
  message_line(message, "the program needs %s from there", path_name(shared->path));
  message_line(message, "fix: %s", fix);
}

static void add_run_path(Plan *plan, const char *path, const Input *shared) {
  // The first -rpath would switch LD_RUN_PATH off.
  const char *inherited = plan->facts->default_run_path;
  if (inherited && plan->line.run_paths.count == text_split(inherited, ":").count)
    plan_add_option(plan, STRINGS("-rpath", inherited));
  vec_push(&plan->line.run_paths, path);
  if (strchr(path, ':') || text_matches(path, "?*$ORIGIN* *$LIB* *$PLATFORM* *${*")) {
    warn_unwritable(plan, path, shared,
                    "reach the toolkit through a link whose name has no : or $");
    return;
  }
  plan_add_option(plan, STRINGS("-rpath", path));
  plan_record(plan, format("add the run path %s", path), NULL, shared->name,
              format("add %s", text_quote(format("-Wl,-rpath,%s", path))));
}

static bool is_present(const Plan *plan, const char *folder) {
  return paths_contain(system_expand(plan->line.run_paths, path_folder(plan->line.output)), folder);
}

// The line's own way to the folder will do, unless the output is to leave this place.
static void reach(Plan *plan, const Input *shared, const char *file) {
  const char *folder = path_absolute(path_folder(file));
  Approach approach = plan_approach(plan, folder);
  if (!approach.is_for_elsewhere &&
      (is_present(plan, folder) || loader_takes(plan, input_soname(shared), file)))
    return;
  plan->awaits_install |= approach.is_for_elsewhere;
  FOR_EACH (path, approach.run_paths)
    if (!strings_contain(plan->line.run_paths, path))
      add_run_path(plan, path, shared);
  if (!approach.run_paths.count)
    warn_unwritable(plan, folder, shared,
                    "install the library outside the build environment, which is temporary");
}

static bool can_replace(const Plan *plan, Input *copy, const Input *shared) {
  return ALL(symbol, shared->symbols,
             !symbol_is_defined(symbol) ||
                 !resolution_binding(plan->resolution, symbol->name).referrer ||
                 symbols_define(input_load(copy)->symbols, symbol->name));
}

// A wheel that is built among NVIDIA's wheels is meant to run on them, though it has been linked
// with a toolkit's copy of the library. That stays as the second choice.
static const char *copy_in_wheels(const Plan *plan, const Input *shared) {
  FOR_EACH (environment, plan->facts->is_probe ? (Environments){0}
                                               : environments_find(plan->line.search_folders)) {
    FOR_EACH (folder, environment->folders) {
      Input *copy = input_open(path_join(folder, input_soname(shared)));
      if (copy && environment_site_of(folder) &&
          (environment_is_temporary(folder) || environment_builds_wheel()) &&
          can_replace(plan, copy, shared))
        return copy->path;
    }
  }
  return NULL;
}

bool repair_run_path(Plan *plan) {
  size_t count = plan->repairs.count;
  FOR_EACH (shared, plan->resolution->shared) {
    const char *file = plan->settings->rpath && count ? file_to_load(plan, shared) : NULL;
    const char *copy = file && !environment_site_of(file) ? copy_in_wheels(plan, shared) : NULL;
    if (copy)
      reach(plan, shared, copy);
    if (file)
      reach(plan, shared, file);
  }
  return plan->repairs.count > count;
}

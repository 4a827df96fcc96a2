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

static void add_run_path(Plan *plan, const char *folder, const Input *shared) {
  // The first -rpath would switch LD_RUN_PATH off.
  const char *inherited = plan->facts->default_run_path;
  if (inherited && plan->line.run_paths.count == text_split(inherited, ":").count)
    plan_add_option(plan, STRINGS("-rpath", inherited));
  vec_push(&plan->line.run_paths, folder);
  if (strchr(folder, ':') || text_matches(folder, "*$ORIGIN* *$LIB* *$PLATFORM* *${*")) {
    Message *message =
        plan_warn(plan, WARN_UNWRITABLE_RUN_PATH, "%s cannot be written as a run path", folder);
    message_line(message, "the program needs %s from there", path_name(shared->path));
    message_line(message, "fix: reach the toolkit through a link whose name has no : or $");
    return;
  }
  plan_add_option(plan, STRINGS("-rpath", folder));
  plan_record(plan, format("add the run path %s", folder), NULL, shared->name,
              format("add %s", text_quote(format("-Wl,-rpath,%s", folder))));
}

bool repair_run_path(Plan *plan) {
  size_t count = plan->repairs.count;
  FOR_EACH (shared, plan->resolution->shared) {
    const char *path = plan->settings->rpath && count ? file_to_load(plan, shared) : NULL;
    const char *folder = path ? path_absolute(path_folder(path)) : NULL;
    Strings present = system_expand(plan->line.run_paths, path_folder(plan->line.output));
    if (path && !paths_contain(present, folder) && !loader_takes(plan, input_soname(shared), path))
      add_run_path(plan, folder, shared);
  }
  return plan->repairs.count > count;
}

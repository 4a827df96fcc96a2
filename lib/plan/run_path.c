// A repaired program starts without LD_LIBRARY_PATH.
#include "base/file.h"
#include "plan/steps.h"

// The folder that holds the library at run time, or NULL. The driver's is the system's affair.
static const char *folder_of(Plan *plan, const Input *shared) {
  const Family *family = family_of_input(shared);
  if (!family || family->kind == FAMILY_DRIVER)
    return NULL;
  const char *path = shared->path;
  if (folder_is_stubs(path_folder(path))) {
    const Library *real = plan_find_catalog(plan)
                              ? catalog_named(plan->catalog, library_name_of_file(path), false)
                              : NULL;
    path = real ? real->path : NULL;
  }
  return path && !folder_is_stubs(path_folder(path)) ? path_absolute(path_folder(path)) : NULL;
}

static void add_option(Plan *plan, const char *folders) {
  Item *item = item_option(STRINGS("-rpath", folders));
  item->added = true;
  vec_push(&plan->line.items, item);
}

static void add_run_path(Plan *plan, const char *folder, const Input *shared) {
  // The first -rpath would switch LD_RUN_PATH off.
  const char *inherited = plan->facts->default_run_path;
  if (inherited && plan->line.run_paths.count == text_split(inherited, ":").count)
    add_option(plan, inherited);
  vec_push(&plan->line.run_paths, folder);
  if (strchr(folder, ':') || text_matches(folder, "*$ORIGIN* *$LIB* *$PLATFORM* *${*")) {
    Message *message = plan_warn(plan, format("%s cannot be written as a run path", folder));
    message_line(message, "the program needs %s from there", path_name(shared->path));
    message_line(message, "fix: reach the toolkit through a link whose name has no : or $");
    return;
  }
  add_option(plan, folder);
  plan_record(plan, (Repair){format("add the run path %s", folder), NULL, shared->name,
                             format("add %s", text_quote(format("-Wl,-rpath,%s", folder)))});
}

void repair_run_path(Plan *plan) {
  if (!plan->settings->rpath || !plan->repairs.count)
    return;
  FOR_EACH (shared, plan->resolution->shared) {
    const char *folder = folder_of(plan, shared);
    if (folder && !paths_contain(loader_folders(), folder) &&
        !paths_contain(loader_expand(plan->line.run_paths, plan->line.output), folder))
      add_run_path(plan, folder, shared);
  }
}

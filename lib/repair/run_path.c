// A repaired program starts without LD_LIBRARY_PATH.
#include "base/file.h"
#include "line/options.h"
#include "load/system.h"
#include "repair/repairs.h"

// The file that is to be loaded for the library, or NULL. The driver's is the system's affair.
static const char *file_to_load(const Plan *plan, const Input *shared) {
  if (!family_goes_with_program(family_of_input(shared)))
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
static bool loader_takes(const Plan *plan, const char *name, const char *folder) {
  Load load = plan_describe_load(plan);
  load.root->dynamic.needed = STRINGS(name);
  loader_start(&load);
  const Loaded *loaded = loader_find(&load, name);
  return loaded && loaded->route && path_same(loaded->origin, folder);
}

// Whether one of the run paths that come first has the library, so that a later one would be idle.
static bool is_reached(const Plan *plan, size_t place, const char *name) {
  Strings earlier = plan->line.run_paths;
  earlier.count = place;
  return ANY(folder, system_expand(run_paths_trusted(earlier), path_folder(plan->line.output)),
             file_is_regular(path_join(folder, name)));
}

static Message *warn_unwritable(Plan *plan, const char *folder, const Input *shared) {
  Message *message =
      plan_warn(plan, WARN_UNWRITABLE_RUN_PATH, "%s cannot be written as a run path", folder);
  message_line(message, "the program needs %s from there", path_name(shared->path));
  return message;
}

// cudald's run paths follow the line's own, but not where CMake has padded those. It cuts its own
// out when it installs, and would leave an empty entry before the rest: the current folder.
static size_t next_place(const Plan *plan) {
  size_t count = plan->line.run_paths.count;
  return plan->line.pads_run_path ? count - plan->facts->line->run_paths.count : count;
}

static bool is_own_run_path(const Item *item) {
  return !item->added && item->kind == ITEM_OPTION && item->words.count &&
         option_read(item->words, 0).meaning == OPTION_RUN_PATH;
}

static void add_option(Plan *plan, const char *path) {
  // The first -rpath would switch LD_RUN_PATH off.
  const char *inherited = plan->facts->default_run_path;
  if (inherited && plan->line.run_paths.count == text_split(inherited, ":").count)
    plan_add_option(plan, STRINGS("-rpath", inherited));
  Items *items = &plan->line.items;
  size_t at = plan->line.pads_run_path ? 0 : items->count;
  while (at < items->count && !is_own_run_path(items->at[at]))
    at++;
  Item *item = item_option(STRINGS("-rpath", path));
  item->added = true;
  vec_insert(items, at, item);
}

// `cause` is the library that it is for.
static void add_run_path(Plan *plan, const char *path, const Input *cause) {
  size_t place = next_place(plan);
  if (strchr(path, ':') || text_matches(path, "?*$ORIGIN* *$LIB* *$PLATFORM* *${*")) {
    message_line(warn_unwritable(plan, path, cause),
                 "fix: reach the toolkit through a link whose name has no : or $");
  } else {
    add_option(plan, path);
    plan_record(plan, format("add the run path %s", path), NULL, cause->name,
                format("add %s", text_quote(format("-Wl,-rpath,%s", path))));
  }
  vec_insert(&plan->line.run_paths, place, path);
}

// Returns false if the folder cannot be a run path without harm.
static bool add_guards(Plan *plan, const char *folder, const Input *shared) {
  Displacement displacement = plan_displacement(plan, next_place(plan), folder, shared);
  FOR_EACH (guard, displacement.guards)
    add_run_path(plan, guard, shared);
  if (!displacement.obstacle)
    return true;
  Message *message = warn_unwritable(plan, folder, shared);
  message_line(message, "it also has a library that would take the place of %s",
               displacement.obstacle);
  message_line(message, "fix: if that is meant, add %s",
               text_quote(format("-Wl,-rpath,%s", folder)));
  return false;
}

static void warn_of_place(Plan *plan, const Input *shared, const char *example) {
  Message *message =
      plan_warn(plan, WARN_UNKNOWN_PLACE,
                "%s lacks a run path to %s, since nothing shows where it will be installed",
                plan->line.output, input_soname(shared));
  message_line(message, "fix: add %s, %s", text_quote(format("-Wl,-rpath,%s", example)),
               *example == '$' ? "with one .. for each folder that it will lie in"
                               : "with the site-packages that it is for");
}

// The line's own way to the library will do, unless the output is to leave this place. What goes
// into a wheel never depends on this machine's loader.
static void reach(Plan *plan, const Input *shared, const char *file, bool is_second_choice) {
  const char *folder = path_absolute(path_folder(file)), *name = input_soname(shared);
  Approach approach = plan_approach(plan, folder);
  bool is_known_here =
      loader_takes(plan, name, folder) &&
      (paths_contain(system_default_folders(), folder) || !environment_builds_wheel());
  if (!approach.is_for_elsewhere &&
      (is_known_here || (!is_second_choice && is_reached(plan, next_place(plan), name))))
    return;
  plan->awaits_install |= approach.is_for_elsewhere;
  if (approach.lacked)
    warn_of_place(plan, shared, approach.lacked);
  else if (!approach.run_paths.count)
    message_line(warn_unwritable(plan, folder, shared),
                 "fix: install the library outside the build environment, which is temporary");
  Strings paths = FILTER(path, approach.run_paths, !strings_contain(plan->line.run_paths, path));
  if (paths.count && add_guards(plan, folder, shared))
    FOR_EACH (path, paths)
      add_run_path(plan, path, shared);
}

static bool can_replace(const Plan *plan, Input *copy, const Input *shared) {
  return ALL(symbol, shared->symbols,
             !symbol_is_defined(symbol) ||
                 !resolution_binding(plan->resolution, symbol->name).referrer ||
                 symbols_define(input_load(copy)->symbols, symbol->name));
}

// A wheel that is built among NVIDIA's wheels is meant to run on them, though it has been linked
// with a toolkit's copy of the library. Outside a wheel, that stays as the second choice.
static const char *copy_in_wheels(const Plan *plan, const Input *shared) {
  if (plan->facts->is_probe)
    return NULL;
  FOR_EACH (environment, environments_find(plan->line.search_folders)) {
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

// A library that has a DT_RUNPATH no longer looks in the DT_RPATH of the program that loads it.
// With a DT_RPATH of its own, it still does.
static bool needs_old_tags(const Plan *plan) {
  return plan->line.is_shared && !plan->line.run_paths.count && !plan->line.chooses_tags;
}

bool apply_run_path(Plan *plan) {
  size_t count = plan->repairs.count;
  if (!count || !plan->settings->rpath)
    return false;
  bool takes_old_tags = needs_old_tags(plan);
  plan->line.has_old_tags |= takes_old_tags;
  FOR_EACH (shared, plan->resolution->shared) {
    const char *file = file_to_load(plan, shared);
    const char *copy = file && !environment_site_of(file) ? copy_in_wheels(plan, shared) : NULL;
    if (copy)
      reach(plan, shared, copy, false);
    if (file && !(copy && environment_builds_wheel()))
      reach(plan, shared, file, copy);
  }
  bool lends_run_path = !plan->line.has_old_tags && plan_lends_run_path(plan);
  plan->line.has_old_tags |= lends_run_path;
  if (lends_run_path || (takes_old_tags && plan->repairs.count > count))
    plan_add_option(plan, STRINGS("--disable-new-dtags"));
  return plan->repairs.count > count;
}

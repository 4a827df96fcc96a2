// A run path serves every library of a file, and not only NVIDIA's. conda keeps those in one folder
// with its own libz and libstdc++, which would then take the place of the system's. So the loader's
// choices are compared with and without the folder.
#include "base/file.h"
#include "plan/query.h"

typedef struct {
  const Plan *plan;
  size_t place;
  Strings opened; // the names that the output might give to dlopen
} Trial;

static bool is_served_by_run_path(const char *name) {
  return family_goes_with_program(family_of_file(name));
}

// Which names a program opens cannot be told, so any in an environment's common folder may be one.
static Strings find_opened(const Plan *plan, const char *folder) {
  Name dlopen = name_of("dlopen");
  if (!environment_prefix_of(folder) ||
      !ANY(object, plan->resolution->objects,
           !family_of_input(object) && symbols_find(object->symbols, dlopen)))
    return (Strings){0};
  return MAP_IF(Strings, path, path_glob(folder, "lib*.so*"),
                !is_served_by_run_path(path_name(path)), path_name(path));
}

static Load load_with(const Trial *trial, Strings folders) {
  Line line = line_copy(&trial->plan->line);
  for (size_t i = 0; i < folders.count; i++)
    vec_insert(&line.run_paths, trial->place + i, folders.at[i]);
  const Resolution *resolution = trial->plan->resolution;
  Load load = sources_describe_load(&line, &resolution->sources, resolution->shared);
  loader_start(&load);
  FOR_EACH (name, trial->opened)
    loader_open(&load, load.files.at[0], name);
  return load;
}

// A library that the loader would not find has a spare in its place, as a rule the linked copy.
static const Loaded *first_displaced(const Trial *trial, const Load *before, const Load *after) {
  Inputs linked = trial->plan->resolution->shared;
  FOR_EACH (was, before->files) {
    const Loaded *is = loader_find(after, was->name);
    if (!was->needer || !was->file || is_served_by_run_path(was->name) || !is || !is->route ||
        path_same(is->file->path, was->file->path) ||
        ANY(shared, linked, path_same(shared->path, is->file->path)))
      continue;
    if (was->route || vec_contains(linked, was->file))
      return was;
  }
  return NULL;
}

Displacement plan_displacement(const Plan *plan, size_t place, const char *folder,
                               const Input *shared) {
  // A wheel's folder has nothing else. An extension is loaded among its environment's libraries.
  if (environment_site_of(folder) || (environment_prefix_of(folder) && plan_is_extension(plan)))
    return (Displacement){0};
  Trial trial = {plan, place, find_opened(plan, folder)};
  Strings folders = STRINGS(folder);
  Load before = load_with(&trial, (Strings){0}), after = load_with(&trial, folders);
  const char *first = NULL;
  for (const Loaded *lost; (lost = first_displaced(&trial, &before, &after));) {
    first = first ? first : lost->file->path;
    const char *home = path_absolute(path_folder(lost->file->path));
    if (paths_contain(folders, home))
      return (Displacement){.obstacle = lost->file->path};
    vec_insert(&folders, 0, home);
    after = load_with(&trial, folders);
  }
  // A guard may have a copy of NVIDIA's library as well.
  const char *name = input_soname(shared);
  const Loaded *loaded = loader_find(&after, name);
  if (first && loaded && loaded->route && !path_same(loaded->file->path, path_join(folder, name)))
    return (Displacement){.obstacle = first};
  folders.count--;
  return (Displacement){.guards = folders};
}

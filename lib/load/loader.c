// The loader takes the libraries that a program needs, then those that they need, and so on. A name
// that it has met already is not looked for again. For any other, it tries in turn:
//
// 1. the DT_RPATH of the file that needs it, and of each file on the way from there back to the
//    program, unless the file that needs it has a DT_RUNPATH;
// 2. LD_LIBRARY_PATH;
// 3. the DT_RUNPATH of that one file, which is what -rpath makes in today's linkers;
// 4. its cache;
// 5. the default folders.
//
// It passes over a file for another CPU, and takes the first other one, whatever that exports.
#include "load/loader.h"

#include "base/file.h"
#include "load/system.h"

static Input *open_library(const Load *load, const char *path) {
  Input *input = input_open(path);
  return input && input->kind == INPUT_SHARED && input->machine == load->root->machine
             ? input_load_dynamic(input)
             : NULL;
}

// A folder may have builds for newer CPUs under glibc-hwcaps, and those come first.
static Input *find_in(const Load *load, Strings folders, const char *name) {
  FOR_EACH (folder, folders) {
    const char *special = path_join(folder, "glibc-hwcaps");
    Strings levels = file_is_folder(special) ? path_glob(special, "*") : (Strings){0};
    for (size_t i = levels.count + 1; i-- > 0;) {
      Input *file = open_library(load, path_join(i ? levels.at[i - 1] : folder, name));
      if (file)
        return file;
    }
  }
  return NULL;
}

static Strings run_paths_of(const Loaded *loaded, bool are_inherited) {
  const Dynamic *dynamic = &loaded->file->dynamic;
  return dynamic->run_path_is_inherited == are_inherited
             ? system_expand(dynamic->run_paths, loaded->origin)
             : (Strings){0};
}

static Input *find_in_cache(const Load *load, const char *name, bool skips_system) {
  FOR_EACH (path, system_cached_paths(name)) {
    Input *file = open_library(load, path);
    if (file && !(skips_system && ANY(each, system_default_folders(), text_starts(path, each))))
      return file;
  }
  return NULL;
}

static Input *find_named(Inputs libraries, const char *name) {
  return FIND(each, libraries,
              text_equal(input_soname(input_load_dynamic(each)), name) ||
                  text_equal(each->path, name));
}

static Found found_by(const Load *load, Route route, Input *file) {
  return file ? (Found){route, known_library(load->known, file)} : (Found){ROUTE_NONE, NULL};
}

// All that comes before the run paths that the needer inherits.
static Found search_early(const Load *load, const Loaded *needer, const char *name) {
  Input *file = find_named(load->preloaded, name);
  if (file)
    return found_by(load, ROUTE_PRELOADED, file);
  if (!strchr(name, '/'))
    return found_by(load, ROUTE_RPATH, find_in(load, run_paths_of(needer, true), name));
  FOR_EACH (path, system_expand(STRINGS(name), needer->origin))
    if (!file)
      file = open_library(load, path);
  return found_by(load, ROUTE_PATH, file);
}

static Found search_inherited(const Load *load, const Loaded *needer, const char *name) {
  const Dynamic *dynamic = &needer->file->dynamic;
  bool has_runpath = dynamic->run_paths.count && !dynamic->run_path_is_inherited;
  Input *file = NULL;
  for (const Loaded *each = needer->inherits_from; each && !has_runpath && !file;
       each = each->inherits_from)
    file = find_in(load, run_paths_of(each, true), name);
  return found_by(load, ROUTE_RPATH, file);
}

static const char *library_path(const Load *load) {
  const char *value = load->reads_environment ? getenv("LD_LIBRARY_PATH") : NULL;
  return value ? value : "";
}

static Found search_late(const Load *load, const Loaded *needer, const char *name) {
  Strings variable = system_expand(path_split(library_path(load), ":;"), load->files.at[0]->origin);
  Input *file;
  if ((file = find_in(load, variable, name)))
    return found_by(load, ROUTE_ENVIRONMENT, file);
  if ((file = find_in(load, run_paths_of(needer, false), name)))
    return found_by(load, ROUTE_RUNPATH, file);
  bool skips_system = needer->file->dynamic.skips_system_folders;
  if ((file = find_in_cache(load, name, skips_system)))
    return found_by(load, ROUTE_CACHE, file);
  file = skips_system ? NULL : find_in(load, system_default_folders(), name);
  return found_by(load, ROUTE_DEFAULT, file);
}

static Found search(const Load *load, const Loaded *needer, Need *need) {
  const char *name = need->name->text;
  if (!need->has_tried_early)
    need->early = search_early(load, needer, name);
  need->has_tried_early = true;
  if (need->early.file || strchr(name, '/'))
    return need->early;
  Found inherited = search_inherited(load, needer, name);
  if (inherited.file)
    return inherited;
  if (!need->has_tried_late) {
    need->late = search_late(load, needer, name);
    // With $ORIGIN in the variable, the answer holds for this root alone.
    need->has_tried_late = !strchr(library_path(load), '$');
  }
  return need->late;
}

static Loaded *numbered(LoadedFiles list, size_t number) {
  return number < list.count ? list.at[number] : NULL;
}

// The first to have a number keeps it.
static void set_numbered(LoadedFiles *list, size_t number, Loaded *loaded) {
  while (list->count <= number)
    vec_push(list, NULL);
  if (!list->at[number])
    list->at[number] = loaded;
}

Loaded *loader_find(const Load *load, const char *name) {
  const LibraryName *known = table_get(&load->known->names, name);
  return known ? numbered(load->by_name, known->number) : NULL;
}

bool loader_has_file(const Load *load, const KnownFile *file) {
  return numbered(load->by_file, file->number);
}

static Loaded *add_loaded(Load *load, const Loaded *needer, const LibraryName *name, Found found) {
  Loaded *loaded = XNEW(Loaded);
  *loaded = (Loaded){name->text, found.route, .needer = needer, .family = name->family};
  vec_push(&load->files, loaded);
  set_numbered(&load->by_name, name->number, loaded);
  if (needer) {
    const Dynamic *dynamic = &needer->file->dynamic;
    bool has_rpath = dynamic->run_paths.count && dynamic->run_path_is_inherited;
    loaded->inherits_from = has_rpath ? needer : needer->inherits_from;
  }
  if (!found.file)
    return loaded;
  loaded->known = found.file;
  loaded->file = found.file->input;
  loaded->origin = found.file->origin;
  set_numbered(&load->by_file, found.file->number, loaded);
  if (found.file->soname)
    set_numbered(&load->by_name, found.file->soname->number, loaded);
  return loaded;
}

static Found find_spare(const Load *load, const char *name) {
  Input *file = find_named(load->spares, name);
  return found_by(load, ROUTE_NONE, file ? file : find_in(load, load->spare_folders, name));
}

static Loaded *take(Load *load, const Loaded *needer, Need *need) {
  Loaded *loaded = numbered(load->by_name, need->name->number);
  if (loaded)
    return loaded;
  Found found = search(load, needer, need);
  if (!found.file)
    found = find_spare(load, need->name->text);
  loaded = found.file ? numbered(load->by_file, found.file->number) : NULL;
  return loaded ? loaded : add_loaded(load, needer, need->name, found);
}

static void take_needs(Load *load, size_t first) {
  for (size_t i = first; i < load->files.count; i++) {
    const Loaded *loaded = load->files.at[i];
    if (loaded->known)
      FOR_EACH (need, loaded->known->needs)
        take(load, loaded, need);
  }
}

// The kernel tells the loader where a program lies, with every symbolic link followed.
void loader_start(Load *load) {
  if (!load->known)
    load->known = XCNEW(KnownLibraries);
  bool is_program = input_load_dynamic(load->root)->dynamic.is_program;
  const char *origin = path_folder(is_program ? path_real(load->path) : load->path);
  add_loaded(load, NULL, known_name(load->known, ""),
             (Found){ROUTE_PATH, known_describe(load->known, load->root, origin)});
  take_needs(load, 0);
}

static Loaded *open_need(Load *load, const Loaded *opener, Need *need) {
  size_t first = load->files.count;
  Loaded *loaded = take(load, opener, need);
  loaded->is_opened |= load->files.count > first;
  take_needs(load, first);
  return loaded;
}

Loaded *loader_open(Load *load, const Loaded *opener, const char *name) {
  return open_need(load, opener, &(Need){.name = known_name(load->known, name)});
}

void loader_open_parts(Load *load) {
  for (size_t i = 1; i < load->files.count; i++) {
    const Loaded *loaded = load->files.at[i];
    if (loaded->known)
      FOR_EACH (part, known_parts(load->known, loaded->known))
        open_need(load, loaded, part);
  }
}

void loader_free(Load *load) {
  FOR_EACH (loaded, load->files)
    free(loaded);
  free(load->files.at);
  free(load->by_name.at);
  free(load->by_file.at);
}

const char *route_describe(Route route) {
  static const char *const words[] = {
      [ROUTE_NONE] = "nowhere",
      [ROUTE_PRELOADED] = "the link line",
      [ROUTE_PATH] = "its path",
      [ROUTE_RPATH] = "a run path",
      [ROUTE_RUNPATH] = "a run path",
      [ROUTE_ENVIRONMENT] = "LD_LIBRARY_PATH",
      [ROUTE_CACHE] = "the loader's cache",
      [ROUTE_DEFAULT] = "a default folder",
  };
  return words[route];
}

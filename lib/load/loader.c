// The loader takes the libraries that a program needs, then those that they need, and so on. A name
// that it has met already is not looked for again.
#include "load/loader.h"

#include "base/file.h"
#include "load/search.h"
#include "load/system.h"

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
  *loaded = (Loaded){name->text, found.route, .needer = needer, .impostor = found.impostor,
                     .family = name->family};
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

// NULL for an optional library that is not there.
static Loaded *take(Load *load, const Loaded *needer, Need *need) {
  Loaded *loaded = numbered(load->by_name, need->name->number);
  if (loaded)
    return loaded;
  Found found = search_library(load, needer, need);
  if (!found.file && need->is_optional)
    return NULL;
  if (!found.file)
    found = (Found){ROUTE_NONE, search_spares(load, need->name->text).file, found.impostor};
  loaded = found.file ? numbered(load->by_file, found.file->number) : NULL;
  if (loaded)
    set_numbered(&load->by_name, need->name->number, loaded);
  return loaded ? loaded : add_loaded(load, needer, need->name, found);
}

// One that is not found only earns a complaint.
static void take_preloads(Load *load) {
  FOR_EACH (name, system_preloads(load->is_secure)) {
    Need need = {known_name(load->known, name), .is_optional = true};
    Loaded *loaded = take(load, load->files.at[0], &need);
    if (loaded && loaded->needer)
      loaded->route = ROUTE_LD_PRELOAD;
  }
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
  bool is_program = input_load_dynamic(load->root)->dynamic.is_program;
  load->is_secure = load->is_run_here && is_program && system_secures(load->path);
  // What other loads have found does not hold in secure mode.
  if (!load->known || load->is_secure)
    load->known = XCNEW(KnownLibraries);
  const char *origin = path_folder(is_program ? path_real(load->path) : load->path);
  add_loaded(load, NULL, known_name(load->known, ""),
             (Found){ROUTE_PATH, .file = known_describe(load->known, load->root, origin)});
  if (load->is_run_here)
    take_preloads(load);
  take_needs(load, 0);
}

static Loaded *open_need(Load *load, const Loaded *opener, Need *need) {
  size_t first = load->files.count;
  Loaded *loaded = take(load, opener, need);
  loaded->is_opened |= load->files.count > first;
  take_needs(load, first);
  for (size_t i = first; i < load->files.count; i++)
    load->files.at[i]->comes_later = true;
  return loaded;
}

Loaded *loader_open(Load *load, const Loaded *opener, const char *name) {
  return open_need(load, opener, &(Need){.name = known_name(load->known, name)});
}

void loader_open_parts(Load *load) {
  for (size_t i = 0; i < load->files.count; i++) {
    const Loaded *loaded = load->files.at[i];
    if (!loaded->known)
      continue;
    FOR_EACH (name, loaded->file->dynamic.lazy)
      loader_open(load, loaded, name);
    if (loaded->needer)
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
      [ROUTE_LD_PRELOAD] = "LD_PRELOAD",
      [ROUTE_CACHE] = "the loader's cache",
      [ROUTE_DEFAULT] = "a default folder",
  };
  return words[route];
}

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
#include "toolkit/installed.h"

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

static Route search(const Load *load, const Loaded *needer, const char *name, Input **file) {
  if ((*file = find_named(load->preloaded, name)))
    return ROUTE_PRELOADED;
  if (strchr(name, '/'))
    return ANY(path, system_expand(STRINGS(name), needer->origin), *file = open_library(load, path))
               ? ROUTE_PATH
               : ROUTE_NONE;
  Strings own = run_paths_of(needer, false);
  for (const Loaded *each = needer; each && !own.count; each = each->needer)
    if ((*file = find_in(load, run_paths_of(each, true), name)))
      return ROUTE_RPATH;
  Strings variable = path_split(load->reads_environment ? getenv("LD_LIBRARY_PATH") : NULL, ":;");
  if ((*file = find_in(load, system_expand(variable, load->files.at[0]->origin), name)))
    return ROUTE_ENVIRONMENT;
  if ((*file = find_in(load, own, name)))
    return ROUTE_RUNPATH;
  bool skips_system = needer->file->dynamic.skips_system_folders;
  if ((*file = find_in_cache(load, name, skips_system)))
    return ROUTE_CACHE;
  *file = skips_system ? NULL : find_in(load, system_default_folders(), name);
  return *file ? ROUTE_DEFAULT : ROUTE_NONE;
}

Loaded *loader_find(const Load *load, const char *name) {
  return FIND(each, load->files,
              text_equal(each->name, name) || (each->file && each->file->dynamic.soname &&
                                               text_equal(each->file->dynamic.soname, name)));
}

static Loaded *take(Load *load, const Loaded *needer, const char *name) {
  Loaded *known = loader_find(load, name);
  if (known)
    return known;
  Input *file;
  Route route = search(load, needer, name, &file);
  if (!file && !(file = find_named(load->spares, name)))
    file = find_in(load, load->spare_folders, name);
  if (file && (known = FIND(each, load->files,
                            each->file && each->file->inode == file->inode &&
                                each->file->device == file->device)))
    return known;
  Loaded loaded = {name, route, file, needer, file ? path_folder(file->path) : NULL, false};
  vec_push(&load->files, XDUP(Loaded, &loaded));
  return vec_last(load->files);
}

static void take_needs(Load *load, size_t first) {
  for (size_t i = first; i < load->files.count; i++) {
    const Loaded *loaded = load->files.at[i];
    if (loaded->file)
      FOR_EACH (name, loaded->file->dynamic.needed)
        take(load, loaded, name);
  }
}

// The kernel tells the loader where a program lies, with every symbolic link followed.
void loader_start(Load *load) {
  bool is_program = input_load_dynamic(load->root)->dynamic.is_program;
  const char *origin = path_folder(is_program ? path_real(load->path) : load->path);
  vec_push(&load->files, XDUP(Loaded, (&(Loaded){"", ROUTE_PATH, load->root, .origin = origin})));
  take_needs(load, 0);
}

Loaded *loader_open(Load *load, const Loaded *opener, const char *name) {
  size_t first = load->files.count;
  Loaded *loaded = take(load, opener, name);
  loaded->is_opened |= load->files.count > first;
  take_needs(load, first);
  return loaded;
}

void loader_open_parts(Load *load) {
  for (size_t i = 1; i < load->files.count; i++) {
    const Loaded *loaded = load->files.at[i];
    if (loaded->file)
      FOR_EACH (part, library_parts(loaded->file))
        loader_open(load, loaded, part);
  }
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

// For a name with no slash in it, the loader tries in turn:
//
// 1. the DT_RPATH of the file that needs it, and of each file on the way from there back to the
//    program, unless the file that needs it has a DT_RUNPATH;
// 2. LD_LIBRARY_PATH;
// 3. the DT_RUNPATH of that one file, which is what -rpath makes in today's linkers;
// 4. its cache;
// 5. the default folders.
//
// It passes over a file for another CPU, and takes the first other one, whatever that exports. If
// that is no library, it gives up.
#include "load/search.h"

#include "base/file.h"
#include "load/system.h"

#include <unistd.h>

static bool has_ended(Found found) {
  return found.file || found.impostor;
}

static Found found_by(const Load *load, Route route, Input *file) {
  return file ? (Found){route, .file = known_library(load->known, file)} : (Found){0};
}

static bool is_in_reach(const Load *load, const char *path) {
  return !load->confined_to ||
         (*path == '/' && text_starts(path_real(path), path_join(load->confined_to, "")));
}

static Found try_path(const Load *load, Route route, const char *path) {
  if (access(path, R_OK) != 0 || !is_in_reach(load, path))
    return (Found){0};
  Input *file = input_open(path);
  if (file && file->machine && file->machine != load->root->machine)
    return (Found){0};
  if (file && file->kind == INPUT_SHARED && !input_load_dynamic(file)->dynamic.refuses_loading)
    return found_by(load, route, file);
  return (Found){route, .impostor = path};
}

static Found try_folders(const Load *load, Route route, Strings folders, const char *name) {
  FOR_EACH (folder, folders) {
    Found found = {0};
    if (!load->confined_to && file_is_folder(path_join(folder, "glibc-hwcaps")))
      FOR_EACH (special, system_special_folders())
        if (!has_ended(found))
          found = try_path(load, route, path_join(path_join(folder, special), name));
    if (!has_ended(found))
      found = try_path(load, route, path_join(folder, name));
    if (has_ended(found))
      return found;
  }
  return (Found){0};
}

static bool lies_in_default_folder(const char *path) {
  return ANY(folder, system_default_folders(),
             text_starts(path_join(path, ""), path_join(folder, "")));
}

// In secure mode, $ORIGIN must stand first. A program's must also lead into a default folder.
static bool is_trusted(const Loaded *file, const char *run_path) {
  if (!text_matches(run_path, "*$ORIGIN* *${ORIGIN}*"))
    return true;
  return text_matches(run_path, "$ORIGIN $ORIGIN/* ${ORIGIN} ${ORIGIN}/*") &&
         (file->needer || ALL(folder, system_expand(STRINGS(run_path), file->origin),
                              lies_in_default_folder(path_plain(folder))));
}

Strings search_run_paths(const Load *load, const Loaded *file) {
  Strings run_paths = file->file->dynamic.run_paths;
  if (load->is_secure)
    run_paths = FILTER(each, run_paths, is_trusted(file, each));
  return system_expand(run_paths, file->origin);
}

static Found try_run_paths(const Load *load, Route route, const Loaded *file, const char *name) {
  if (file->file->dynamic.run_path_is_inherited != (route == ROUTE_RPATH))
    return (Found){0};
  return try_folders(load, route, search_run_paths(load, file), name);
}

static Input *find_named(Inputs libraries, const char *name) {
  return FIND(each, libraries,
              text_equal(input_soname(input_load_dynamic(each)), name) ||
                  text_equal(each->path, name));
}

// All that comes before the run paths that the needer inherits.
static Found search_early(const Load *load, const Loaded *needer, const char *name) {
  Found found = found_by(load, ROUTE_PRELOADED, find_named(load->preloaded, name));
  if (found.file)
    return found;
  if (!strchr(name, '/'))
    return try_run_paths(load, ROUTE_RPATH, needer, name);
  FOR_EACH (path, system_expand(STRINGS(name), needer->origin))
    if (!has_ended(found))
      found = try_path(load, ROUTE_PATH, path);
  return found;
}

static Found search_inherited(const Load *load, const Loaded *needer, const char *name) {
  Found found = {0};
  const Loaded *first = needer->file->dynamic.has_runpath ? NULL : needer->inherits_from;
  for (const Loaded *each = first; each && !has_ended(found); each = each->inherits_from)
    found = try_run_paths(load, ROUTE_RPATH, each, name);
  return found;
}

static const char *library_path(const Load *load) {
  const char *value = load->reads_environment && !load->is_secure ? getenv("LD_LIBRARY_PATH") : "";
  return value ? value : "";
}

static Found search_system(const Load *load, const Loaded *needer, const char *name) {
  bool skips_defaults = needer->file->dynamic.skips_system_folders;
  const char *cached = system_cached_path(name, load->root->machine);
  Found found = {0};
  if (cached && !(skips_defaults && lies_in_default_folder(cached)))
    found = try_path(load, ROUTE_CACHE, cached);
  if (!has_ended(found) && !skips_defaults)
    found = try_folders(load, ROUTE_DEFAULT, system_default_folders(), name);
  return found;
}

static Found search_late(const Load *load, const Loaded *needer, const char *name) {
  Strings variable = system_expand(path_split(library_path(load), ":;"), load->files.at[0]->origin);
  Found found = try_folders(load, ROUTE_ENVIRONMENT, variable, name);
  if (!has_ended(found))
    found = try_run_paths(load, ROUTE_RUNPATH, needer, name);
  return has_ended(found) || load->confined_to ? found : search_system(load, needer, name);
}

Found search_library(const Load *load, const Loaded *needer, Need *need) {
  const char *name = need->name->text;
  if (!need->has_tried_early)
    need->early = search_early(load, needer, name);
  need->has_tried_early = true;
  if (has_ended(need->early) || strchr(name, '/'))
    return need->early;
  Found inherited = search_inherited(load, needer, name);
  if (has_ended(inherited))
    return inherited;
  if (!need->has_tried_late) {
    need->late = search_late(load, needer, name);
    // With $ORIGIN in the variable, the answer holds for this root alone.
    need->has_tried_late = !strchr(library_path(load), '$');
  }
  return need->late;
}

Found search_spares(const Load *load, const char *name) {
  Found found = found_by(load, ROUTE_NONE, find_named(load->spares, name));
  FOR_EACH (folder, load->spare_folders)
    if (!found.file)
      found.file = try_folders(load, ROUTE_NONE, STRINGS(folder), name).file;
  return found;
}

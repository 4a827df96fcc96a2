#include "inspect/inspect.h"

#include "base/file.h"
#include "inspect/reach.h"
#include "inspect/stops.h"
#include "load/binding.h"
#include "load/obstacles.h"
#include "load/search.h"
#include "load/system.h"
#include "target/cpu.h"
#include "toolkit/glance.h"
#include "toolkit/installed.h"

#include <errno.h>
#include <unistd.h>

static const Inventory *inventory_of_library(Inspector *inspector, const KnownFile *library) {
  Inventories *all = &inspector->inventories;
  while (all->count <= library->number)
    vec_push(all, NULL);
  if (!all->at[library->number]) {
    all->at[library->number] = inventory_of(library->input);
    table_add(&inspector->loaded, input_identity(library->input));
  }
  return all->at[library->number];
}

// A wheel may count on these wherever it is installed. This machine's copies stand in for the
// user's, and only to show which names they have.
static const char base_libraries[] =
    "libc.so.6 libm.so.6 libdl.so.2 librt.so.1 libpthread.so.0 libutil.so.1 libresolv.so.2 "
    "libstdc++.so.6 libgcc_s.so.1 libatomic.so.1 libz.so.1 libexpat.so.1 ld-linux-x86-64.so.2 "
    "ld-linux-aarch64.so.1";

static Inputs open_base_libraries(void) {
  static Inputs found;
  if (found.count)
    return found;
  FOR_EACH (name, text_split(base_libraries, " ")) {
    const char *folder =
        FIND(each, system_default_folders(), file_is_regular(path_join(each, name)));
    if (folder)
      vec_push(&found, input_open(path_join(folder, name)));
  }
  return found;
}

static void add_searched(Dependency *dependency, const Load *load, const Loaded *needer) {
  dependency->searched = strings_from(search_run_paths(load, needer), 0);
  dependency->inherits_search = !needer->file->dynamic.has_runpath;
  for (const Loaded *each = needer->inherits_from; each && dependency->inherits_search;
       each = each->inherits_from)
    vec_append(&dependency->searched, search_run_paths(load, each));
}

static void add_dependency(Inspector *inspector, Inspection *inspection, const Load *load,
                           const Loaded *loaded) {
  bool is_read = loaded->route && !family_comes_with_driver(loaded->family);
  const Inventory *inventory = is_read ? inventory_of_library(inspector, loaded->known) : NULL;
  bool has_gpu_code = inventory && (inventory->batches.count || inventory->has_clangs_kernels ||
                                    inventory->static_runtime);
  bool is_lacked = load->confined_to && !loaded->route && loaded->needer->route &&
                   !text_matches(loaded->name, base_libraries);
  if (!loaded->family && !has_gpu_code && !is_lacked)
    return;
  Dependency dependency = {loaded->name,
                           loaded->family,
                           loaded->route,
                           loaded->route ? loaded->file->path : NULL,
                           loaded->needer->file->path,
                           loaded->comes_later,
                           .inventory = inventory};
  dependency.is_optional =
      loaded->is_opened && strings_contain(loaded->needer->file->dynamic.lazy, loaded->name);
  if (is_lacked)
    add_searched(&dependency, load, loaded->needer);
  vec_push(&inspection->dependencies, dependency);
  inspection->shows_cuda |= loaded->family || has_gpu_code;
}

static void check_run_paths(const Inspector *inspector, Inspection *inspection, const Input *file) {
  Strings run_paths = file->dynamic.run_paths;
  Strings relative = FILTER(path, run_paths, !strchr("/$", *path));
  Strings absolute = FILTER(path, run_paths, *path == '/');
  if (relative.count && inspection->shows_cuda && !inspection->inventory->family) {
    Message *message = message_add(&inspection->remarks.notes, NOTE,
                                   "%s has a run path that is empty or relative: %s",
                                   inspection->path, strings_summary(relative));
    message_line(message,
                 "the loader takes it from the current folder, whichever that is at the time");
  }
  if (absolute.count && inspector->confined_to) {
    Message *message =
        warning_add(NULL, WARN_BUILD_RUN_PATH, "%s has a run path of the machine that built it",
                    inspection->path);
    message_line(message, "whatever a user has in %s would be loaded", strings_summary(absolute));
    message_line(message,
                 "fix: link it with run paths that start with $ORIGIN, or run auditwheel repair");
    remarks_add(&inspection->remarks, inspector->destination, STOP_IF_STRICT, message);
  }
}

// Another CPU's loader is not on this machine, so outside a wheel its libraries are only listed.
static void follow_loader(Inspector *inspector, Inspection *inspection, Input *file) {
  bool is_here = !inspector->confined_to, is_native = file->machine == native_cpu->machine;
  Load load = {file,
               inspection->path,
               .reads_environment = is_here,
               .is_run_here = is_here,
               .confined_to = inspector->confined_to,
               .known = &inspector->libraries};
  if (!is_here && is_native)
    load.spares = open_base_libraries();
  loader_start(&load);
  loader_open_parts(&load);
  if (inspection->is_extension) // Python has loaded this, and with it libc
    loader_open(&load, load.files.at[0], "libm.so.6");
  FOR_EACH (loaded, load.files)
    if (loaded->needer)
      add_dependency(inspector, inspection, &load, loaded);
  check_run_paths(inspector, inspection, file);

  // A library that is missing may be the one with the CUDA.
  ObstacleScope scope = {inspector->destination->toolkit, .is_extension = inspection->is_extension};
  if ((is_native || !is_here) &&
      (inspection->shows_cuda || inspection->is_extension || ANY(each, load.files, !each->route)))
    FOR_EACH (obstacle, load_obstacles(&load, scope))
      remarks_add(&inspection->remarks, inspector->destination,
                  obstacle->is_doubtful ? STOP_IF_STRICT : STOP, obstacle->message);
  loader_free(&load);
}

static const char *kind_of(Input *file) {
  if (file->kind == INPUT_OBJECT || file->kind == INPUT_ARCHIVE)
    return file->kind == INPUT_OBJECT ? "object" : "archive";
  if (!file->machine)
    return NULL;
  return input_load_dynamic(file)->dynamic.is_program ? "program"
         : file->kind == INPUT_SHARED                 ? "shared library"
                                                      : NULL;
}

Inspection inspect_file(Inspector *inspector, const char *path) {
  Inspection inspection = {.path = path};
  Input *file = access(path, R_OK) == 0 ? input_open(path) : NULL;
  if (!file)
    return (Inspection){path, .error = strerror(errno)};
  if (!(inspection.kind = kind_of(file)))
    return inspection;
  const Inventory *own = inspection.inventory = inventory_of(file);
  if (own->damage)
    return (Inspection){path, .error = own->damage};
  inspection.shows_cuda =
      own->batches.count || own->has_unread || own->static_runtime || file_shows_cuda(path);
  inspection.is_extension =
      own->is_linked && !file->dynamic.is_program && binding_offers(file, "PyInit_*");
  if (own->is_linked)
    follow_loader(inspector, &inspection, file);

  inspection.inventories =
      MAP_IF(Inventories, each, inspection.dependencies, each->inventory, each->inventory);
  vec_insert(&inspection.inventories, 0, own);
  inspection.reach = reach_find(&inspection);
  stops_find_faults(&inspection.remarks, &inspection, inspector->destination);
  return inspection;
}

#include "inspect/inspect.h"

#include "base/file.h"
#include "inspect/stops.h"
#include "load/binding.h"
#include "load/obstacles.h"
#include "target/cpu.h"
#include "toolkit/added.h"
#include "toolkit/glance.h"
#include "toolkit/installed.h"

#include <errno.h>
#include <sys/param.h>
#include <unistd.h>

// What the files of one path have in common.
typedef struct {
  const Destination *destination;
  KnownLibraries libraries;
  Inventories inventories; // by the numbers of the libraries; NULL for one that is yet to be read
} Inspector;

static const Inventory *inventory_of_library(Inspector *inspector, const KnownFile *library) {
  Inventories *all = &inspector->inventories;
  while (all->count <= library->number)
    vec_push(all, NULL);
  if (!all->at[library->number])
    all->at[library->number] = inventory_of(library->input);
  return all->at[library->number];
}

// Another CPU's loader is not on this machine, so such a file's libraries are only listed.
static void follow_loader(Inspector *inspector, Inspection *inspection, Input *file) {
  Load load = {file, inspection->path, .reads_environment = true, .is_run_here = true,
               .known = &inspector->libraries};
  loader_start(&load);
  loader_open_parts(&load);
  FOR_EACH (loaded, load.files) {
    bool is_read = loaded->needer && loaded->route && !family_comes_with_driver(loaded->family);
    const Inventory *inventory = is_read ? inventory_of_library(inspector, loaded->known) : NULL;
    bool has_gpu_code = inventory && (inventory->batches.count || inventory->has_clangs_kernels);
    if (loaded->needer && (loaded->family || has_gpu_code))
      vec_push(&inspection->dependencies, (Dependency){loaded->name, loaded->route, loaded->file,
                                                       loaded->needer->file, inventory});
  }
  // A library that is missing may be the one with the CUDA.
  ObstacleScope scope = {.toolkit = inspector->destination->toolkit,
                         .is_extension = binding_offers(file, "PyInit_*")};
  if (file->machine == native_cpu->machine &&
      (inspection_shows_cuda(inspection) || ANY(each, load.files, !each->route)))
    FOR_EACH (obstacle, load_obstacles(&load, scope))
      vec_push(&inspection->stops, obstacle->message);
  loader_free(&load);
}

static Inventories inventories_of(const Inspection *inspection) {
  Inventories all =
      MAP_IF(Inventories, each, inspection->dependencies, each->inventory, each->inventory);
  vec_insert(&all, 0, inspection->inventory);
  return all;
}

static Support support_of_all(Inventories inventories, Arch gpu) {
  Support support = SUPPORT_NATIVE;
  FOR_EACH (inventory, inventories) {
    Support own = inventory_support(inventory, gpu);
    support = MIN(support, own);
  }
  return support;
}

static void find_gpus(Inspection *inspection, Inventories inventories) {
  inspection->has_kernels = ANY(each, inventories, batches_that_count(each).count);
  inspection->serves_future = support_of_all(inventories, future_gpu);
  if (!inspection->has_kernels)
    return;
  Archs gpus = gpus_for_machine(inspection->inventory->file->machine);
  FOR_EACH (total, inspection->inventory->totals)
    archs_add(&gpus, (Arch){.number = total->form.arch.number});
  FOR_EACH (gpu, gpus) {
    Support support = support_of_all(inventories, *gpu);
    if (support)
      archs_add(support == SUPPORT_NATIVE ? &inspection->native : &inspection->compiled, *gpu);
  }
}

// The newest of the driver's own functions that a file calls.
static Release release_of_driver_calls(Input *file) {
  Release newest = 0;
  if (!strings_contain(file->dynamic.needed, DRIVER_LIBRARY) || family_of_input(file))
    return 0;
  Elf elf;
  Mapping mapping = input_map_elf(file, &elf);
  ElfSymbols table = elf_symbols(&elf, SHT_DYNSYM);
  FOR_EACH_SYMBOL (symbol, &table, 1) {
    const Family *family = symbol.section ? NULL : family_of_symbol(symbol.name);
    Release added = family_comes_with_driver(family) ? release_that_added(symbol.name) : 0;
    newest = MAX(newest, added);
  }
  file_unmap(mapping.file);
  return newest;
}

// Any driver of the same major version runs machine code and serves the runtime. PTX, though, is
// compiled by the driver, which must be as new as it is.
static void find_driver(Inspection *inspection, Inventories inventories) {
  Release driver = 0;
  FOR_EACH (dependency, inspection->dependencies)
    driver = MAX(driver, RELEASE(runtime_major(dependency->name), 0));
  FOR_EACH (inventory, inventories) {
    Release calls = release_of_driver_calls(inventory->file);
    driver = MAX(MAX(driver, calls), RELEASE(release_major(inventory->release), 0));
    driver = MAX(driver, inventory->has_zstd ? RELEASE(12, 4) : 0U);
    driver = MAX(driver, inventory->has_concatenated ? RELEASE(13, 4) : 0U);
    inspection->ptx_driver = MAX(inspection->ptx_driver, inventory->ptx_release);
  }
  inspection->driver = driver;
  inspection->ptx_driver = inspection->ptx_driver ? MAX(inspection->ptx_driver, driver) : 0;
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

static Inspection inspect_file(Inspector *inspector, const char *path) {
  const Destination *destination = inspector->destination;
  Inspection inspection = {.path = path};
  Input *file = access(path, R_OK) == 0 ? input_open(path) : NULL;
  if (!file)
    return (Inspection){path, .error = strerror(errno)};
  if (!(inspection.kind = kind_of(file)))
    return inspection;
  inspection.inventory = inventory_of(file);
  if (inspection.inventory->damage)
    return (Inspection){path, .error = inspection.inventory->damage};
  if (inspection.inventory->is_linked)
    follow_loader(inspector, &inspection, file);

  Inventories inventories = inventories_of(&inspection);
  find_gpus(&inspection, inventories);
  find_driver(&inspection, inventories);
  stops_find(&inspection, inventories, destination);
  inspection.stops = messages_without(inspection.stops, destination->allowed);
  return inspection;
}

bool inspection_shows_cuda(const Inspection *inspection) {
  const Inventory *inventory = inspection->inventory;
  return inspection->dependencies.count ||
         (inventory &&
          (inventory->batches.count || inventory->has_unread || file_shows_cuda(inspection->path)));
}

Inspections inspect(const char *path, const Destination *destination) {
  Inspector inspector = {.destination = destination};
  Inspections all = {0};
  bool is_folder = file_is_folder(path);
  FOR_EACH (each, is_folder ? path_walk(path, SIZE_MAX) : STRINGS(path)) {
    Inspection inspection = inspect_file(&inspector, each);
    if (!is_folder && !inspection.kind && !inspection.error)
      inspection.error = "it is not a program, a library, an object or an archive";
    if (!is_folder || inspection.error || inspection_shows_cuda(&inspection))
      vec_push(&all, inspection);
  }
  return all;
}

#include "inspect/reach.h"

#include "base/file.h"
#include "toolkit/api/added.h"
#include "toolkit/installed.h"
#include "toolkit/pip.h"

#include <sys/param.h>

Support support_of_all(Inventories inventories, Arch gpu) {
  Support support = SUPPORT_NATIVE;
  FOR_EACH (inventory, inventories) {
    Support own = inventory_support(inventory, gpu);
    support = MIN(support, own);
  }
  return support;
}

static void add_gpu(Reach *reach, Arch gpu, Support support) {
  if (support)
    archs_add(support == SUPPORT_NATIVE ? &reach->native : &reach->compiled, gpu);
}

static void find_gpus(Reach *reach, const Inspection *inspection) {
  Inventories inventories = inspection->inventories;
  reach->has_kernels = ANY(each, inventories, batches_that_count(each).count);
  reach->serves_future = support_of_all(inventories, future_gpu);
  if (!reach->has_kernels)
    return;
  Archs gpus = gpus_for_machine(inspection->inventory->file->machine);
  FOR_EACH (total, inspection->inventory->totals)
    archs_add(&gpus, (Arch){.number = total->form.arch.number});
  FOR_EACH (gpu, gpus)
    add_gpu(reach, *gpu, support_of_all(inventories, *gpu));
}

NewestCall newest_call(const Input *file, const Family *family, const char *ignored) {
  NewestCall newest = {0};
  Elf elf;
  Mapping mapping = input_map_elf(file, &elf);
  ElfSymbols table = elf_symbols(&elf, SHT_DYNSYM);
  FOR_EACH_SYMBOL (symbol, &table, 1) {
    if (symbol.section || symbol.binding == STB_WEAK || family_of_symbol(symbol.name) != family)
      continue;
    Release added = release_that_added(symbol.name);
    if (added > newest.release && !text_matches(symbol.name, ignored))
      newest = (NewestCall){added, xstrdup(symbol.name)};
  }
  file_unmap(mapping.file);
  return newest;
}

static void need_driver(Reach *reach, Release release, const char *cause) {
  if (release > reach->driver) {
    reach->driver = release;
    reach->driver_cause = cause;
  }
}

// A runtime's function that is newer than the driver fails with cudaErrorCallRequiresNewerDriver.
// The one that looks up the driver's functions is how programs avoid that, and works with any.
static void need_driver_for_calls(Reach *reach, const Input *file) {
  const Family *both[] = {family_runtime, family_of_library("cuda")};
  for (size_t i = 0; i < COUNT_OF(both); i++) {
    NewestCall call = newest_call(file, both[i], "cudaGetDriverEntryPointByVersion*");
    if (call.release)
      need_driver(reach, call.release, format("it calls %s", call.name));
  }
}

// Any driver of the same major version runs machine code and serves the runtime. PTX, though, is
// compiled by the driver, which must be as new as it is.
static void find_driver(Reach *reach, const Inspection *inspection) {
  FOR_EACH (dependency, inspection->dependencies) {
    unsigned major = pip_major_of(dependency->name);
    if (major)
      need_driver(reach, RELEASE(major, 0), format("it loads %s", dependency->name));
    reach->needs_driver_to_load |=
        family_comes_with_driver(dependency->family) && !dependency->comes_later;
  }
  FOR_EACH (inventory, inspection->inventories) {
    need_driver(reach, RELEASE(release_major(inventory->release), 0),
                "its kernels were compiled with that");
    need_driver(reach, RELEASE(inventory->static_runtime, 0), "it holds that runtime");
    need_driver(reach, inventory->has_zstd ? RELEASE(12, 4) : 0,
                "its GPU code is compressed with zstd");
    need_driver(reach, inventory->has_concatenated ? RELEASE(13, 4) : 0,
                "its GPU code is concatenated");
    if (inventory->is_linked && !inventory->family)
      need_driver_for_calls(reach, inventory->file);
    reach->ptx_driver = MAX(reach->ptx_driver, inventory->ptx_release);
  }
  reach->ptx_driver = reach->ptx_driver ? MAX(reach->ptx_driver, reach->driver) : 0;
}

Reach reach_find(const Inspection *inspection) {
  Reach reach = {0};
  find_gpus(&reach, inspection);
  find_driver(&reach, inspection);
  return reach;
}

Release reach_driver_for(const Inspection *inspection, Archs gpus) {
  Release needed = inspection->reach.driver;
  FOR_EACH (inventory, inspection->inventories)
    if (inventory->is_linked && inventory->ptx_release > needed &&
        ANY(gpu, gpus, inventory_support(inventory, *gpu) == SUPPORT_COMPILED))
      needed = inventory->ptx_release;
  return needed;
}

static Support listed_support(const Reach *reach, Arch gpu) {
  if (!reach->has_kernels || ANY(each, reach->native, arch_equal(*each, gpu)))
    return SUPPORT_NATIVE;
  return ANY(each, reach->compiled, arch_equal(*each, gpu)) ? SUPPORT_COMPILED : SUPPORT_NONE;
}

static Reach join_gpus(Reach first, Reach second, bool needs_both) {
  Reach joined = {.has_kernels = first.has_kernels || second.has_kernels};
  Archs lists[] = {first.native, first.compiled, second.native, second.compiled};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    FOR_EACH (gpu, lists[i]) {
      Support a = listed_support(&first, *gpu), b = listed_support(&second, *gpu);
      add_gpu(&joined, *gpu, needs_both ? MIN(a, b) : MAX(a, b));
    }
  return joined;
}

Reach reach_of_both(Reach first, Reach second) {
  Reach both = join_gpus(first, second, true);
  both.serves_future = first.serves_future && second.serves_future;
  need_driver(&both, first.driver, first.driver_cause);
  need_driver(&both, second.driver, second.driver_cause);
  both.ptx_driver = MAX(first.ptx_driver, second.ptx_driver);
  both.needs_driver_to_load = first.needs_driver_to_load || second.needs_driver_to_load;
  return both;
}

Reach reach_of_either(Reach first, Reach second) {
  Reach either = join_gpus(first, second, false);
  const Reach *older = first.driver <= second.driver ? &first : &second;
  either.serves_future = first.serves_future || second.serves_future;
  need_driver(&either, older->driver, older->driver_cause);
  either.ptx_driver = older->ptx_driver;
  either.needs_driver_to_load = first.needs_driver_to_load && second.needs_driver_to_load;
  return either;
}

#include "inspect/alternatives.h"

#include "base/file.h"
#include "inspect/reach.h"
#include "inspect/stops.h"

#include <ctype.h>

typedef VEC(const Inspection *) Builds;
typedef VEC(Builds *) Groups;

static char *without_digits(const char *text) {
  char *plain = xstrdup(text), *end = plain;
  for (; *text; text++)
    if (!isdigit((unsigned char)*text))
      *end++ = *text;
  *end = '\0';
  return plain;
}

typedef VEC(char *) Exports;

// An extension's entry has the name of its file, digits and all.
static Exports read_exports(const Inspection *file) {
  Exports names = {0};
  Elf elf;
  Mapping mapping = input_map_elf(file->inventory->file, &elf);
  ElfSymbols table = elf_symbols(&elf, SHT_DYNSYM);
  FOR_EACH_SYMBOL (symbol, &table, 1)
    if (symbol.section && symbol.binding == STB_GLOBAL && symbol.type == STT_FUNC)
      vec_push(&names,
               (text_starts(symbol.name, "PyInit_") ? without_digits : xstrdup)(symbol.name));
  file_unmap(mapping.file);
  return names;
}

static bool export_much_the_same(const Inspection *first, const Inspection *second) {
  Exports firsts = read_exports(first), seconds = read_exports(second);
  Table known = {0};
  size_t shared = 0;
  FOR_EACH (name, firsts) {
    table_add(&known, name);
    free(name);
  }
  FOR_EACH (name, seconds) {
    shared += table_has(&known, name);
    free(name);
  }
  table_free(&known);
  free(firsts.at);
  free(seconds.at);
  return 2 * shared > firsts.count && 2 * shared > seconds.count;
}

// Builds of one library have paths that differ only in their digits, and the same functions.
static Groups group_builds(Inspections files) {
  Groups groups = {0};
  Table by_path = {0};
  FOR_EACH (file, files) {
    const char *key = without_digits(file->path);
    Builds *builds = table_get(&by_path, key);
    if (!builds || !export_much_the_same(builds->at[0], file)) {
      builds = XCNEW(Builds);
      table_set(&by_path, key, builds);
      vec_push(&groups, builds);
    }
    vec_push(builds, file);
  }
  return groups;
}

// The higher, the better a build suits the GPUs, of which there are none or one. One with no
// kernels is there for machines with no GPU.
static unsigned rate(const Inspection *build, Archs gpus, GpuDriver driver) {
  Support support = gpus.count ? support_of_all(build->inventories, *gpus.at) : SUPPORT_NATIVE;
  bool suits_driver = !driver.release || reach_driver_for(build, gpus) <= driver.release;
  return 16U * build->reach.has_kernels + 8U * (support != SUPPORT_NONE) + 4U * suits_driver +
         support;
}

static const Inspection *choose(Builds builds, Archs gpus, GpuDriver driver) {
  const Inspection *best = builds.at[0];
  FOR_EACH (build, builds) {
    unsigned own = rate(build, gpus, driver), other = rate(best, gpus, driver);
    if (own > other || (own == other && build->reach.driver < best->reach.driver))
      best = build;
  }
  return best;
}

static Reach judge_group(Remarks *remarks, Builds builds, const Destination *destination) {
  const Inspection *usual = choose(builds, (Archs){0}, destination->driver);
  Builds chosen =
      MAP(Builds, gpu, destination->gpus, choose(builds, (Archs){gpu, 1, 1}, destination->driver));
  Reach reach = usual->reach;
  FOR_EACH (build, builds) {
    Archs gpus =
        MAP_IF(Archs, gpu, destination->gpus, chosen.at[gpu - destination->gpus.at] == build, *gpu);
    if (gpus.count || (!chosen.count && build == usual))
      stops_find_misfits(remarks, build, gpus, destination);
    if (build->reach.has_kernels)
      reach = reach_of_either(reach, build->reach);
  }
  if (builds.count > 1 && reach.has_kernels)
    message_add(
        &remarks->notes, NOTE,
        "%s is one of %zu builds of a library, and the wheel is taken to load one that suits",
        usual->path, builds.count);
  return reach;
}

Reach alternatives_judge(Remarks *remarks, Inspections files, const Destination *destination) {
  Reach reach = {.serves_future = true};
  FOR_EACH (builds, group_builds(files))
    reach = reach_of_both(reach, judge_group(remarks, *builds, destination));
  return reach;
}

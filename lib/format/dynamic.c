// The dynamic section is a list of tags with values. DT_NEEDED gives the name of a library to load,
// DT_SONAME the name by which others need this file, and DT_RUNPATH or the older DT_RPATH the
// folders to look in.
//
// A library can also label its symbols with versions, such as GLIBCXX_3.4.30. NVIDIA's have one
// version, spelt like the soname. One section lists the versions that the file defines, another
// those that it needs of each library, and a third gives each symbol the number of its version.
// In the first two, each record has the distance to the next, or 0 at the end.
#include "format/dynamic.h"

#include "base/file.h"

enum { VERSION_NUMBER = 0x7fff, MOST_VERSIONS = 4096 };

Dynamic dynamic_read(const Elf *elf) {
  ElfSection section = elf_section_of_type(elf, SHT_DYNAMIC);
  Bytes strings = elf_section(elf, section.header.sh_link).bytes;
  const char *interpreter = bytes_string(elf_section_named(elf, ".interp").bytes, 0);
  Dynamic dynamic = {.interpreter = *interpreter ? xstrdup(interpreter) : NULL,
                     .refuses_loading = elf->type == ET_EXEC};
  size_t width = elf->is_64 ? 8 : 4;
  for (size_t at = 0; at < section.bytes.size; at += 2 * width) {
    uint64_t tag = bytes_number(section.bytes, at, width);
    uint64_t value = bytes_number(section.bytes, at + width, width);
    if (tag == DT_NEEDED) {
      vec_push(&dynamic.needed, xstrdup(bytes_string(strings, value)));
    } else if (tag == DT_SONAME) {
      dynamic.soname = xstrdup(bytes_string(strings, value));
    } else if (tag == DT_FILTER || tag == DT_AUXILIARY) {
      Strings *list = tag == DT_FILTER ? &dynamic.filtees : &dynamic.optional_filtees;
      vec_push(list, xstrdup(bytes_string(strings, value)));
    } else if (tag == DT_RUNPATH || (tag == DT_RPATH && !dynamic.has_runpath)) {
      dynamic.run_paths = path_split(bytes_string(strings, value), ":");
      dynamic.has_runpath = tag == DT_RUNPATH;
      dynamic.run_path_is_inherited = !dynamic.has_runpath;
    } else if (tag == DT_FLAGS_1) {
      dynamic.skips_system_folders = value & DF_1_NODEFLIB;
      dynamic.refuses_loading |= (value & DF_1_PIE) != 0;
      dynamic.binds_now |= (value & DF_1_NOW) != 0;
    } else if (tag == DT_BIND_NOW || (tag == DT_FLAGS && value & DF_BIND_NOW)) {
      dynamic.binds_now = true;
    }
  }
  Bytes lazy = elf_section_named(elf, LAZY_SECTION).bytes;
  for (const char *name; *(name = bytes_string(lazy, 0)); lazy = bytes_from(lazy, strlen(name) + 1))
    vec_push(&dynamic.lazy, xstrdup(name));
  dynamic.is_program = dynamic.refuses_loading || (dynamic.interpreter && !dynamic.soname);
  return dynamic;
}

static Bytes next_record(Bytes record, uint32_t distance, const Versions *versions) {
  return distance && versions->list.count < MOST_VERSIONS ? bytes_from(record, distance)
                                                          : (Bytes){0};
}

static void read_defined(const Elf *elf, Versions *versions) {
  ElfSection section = elf_section_of_type(elf, SHT_GNU_verdef);
  Bytes strings = elf_section(elf, section.header.sh_link).bytes;
  Elf64_Verdef record;
  for (Bytes rest = section.bytes; bytes_read(rest, 0, &record, sizeof record);
       rest = next_record(rest, record.vd_next, versions)) {
    const char *name = bytes_string(strings, bytes_number(rest, record.vd_aux, 4));
    vec_push(&versions->list, (Version){record.vd_ndx, name, NULL, false});
  }
}

static void read_needed(const Elf *elf, Versions *versions) {
  ElfSection section = elf_section_of_type(elf, SHT_GNU_verneed);
  Bytes strings = elf_section(elf, section.header.sh_link).bytes;
  Elf64_Verneed library;
  Elf64_Vernaux record;
  for (Bytes rest = section.bytes; bytes_read(rest, 0, &library, sizeof library);
       rest = next_record(rest, library.vn_next, versions))
    for (Bytes own = bytes_from(rest, library.vn_aux); bytes_read(own, 0, &record, sizeof record);
         own = next_record(own, record.vna_next, versions))
      vec_push(&versions->list,
               (Version){record.vna_other & VERSION_NUMBER, bytes_string(strings, record.vna_name),
                         bytes_string(strings, library.vn_file), record.vna_flags & VER_FLG_WEAK});
}

Versions versions_read(const Elf *elf) {
  Versions versions = {.numbers = elf_section_of_type(elf, SHT_GNU_versym).bytes};
  read_defined(elf, &versions);
  read_needed(elf, &versions);
  return versions;
}

const Version *versions_of_symbol(const Versions *versions, size_t symbol) {
  uint64_t number = bytes_number(versions->numbers, 2 * symbol, 2) & VERSION_NUMBER;
  return number > VER_NDX_GLOBAL ? FIND(each, versions->list, each->number == number) : NULL;
}

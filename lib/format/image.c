// The output of a device link is called an image. It is a fatbin with one linked cubin for each
// target architecture. In such a cubin, each function's instructions are a section .text.NAME, the
// constants are in .nv.constant*, and the initial values of variables in .nv.global.init. The other
// sections describe these, and differ between two links of the same code.
#include "format/image.h"

#include "base/table.h"
#include "format/elf.h"

// A sum, so that the order of the sections plays no part.
static uint64_t digest(const Elf *elf) {
  uint64_t sum = 0;
  FOR_EACH_SECTION (section, elf)
    if (text_matches(section.name, ".text.* .nv.constant* .nv.global.init"))
      sum += XXH3_64bits_withSeed(section.bytes.data, section.bytes.size,
                                  XXH3_64bits(section.name, strlen(section.name)));
  return sum;
}

static int by_number(const void *a, const void *b) {
  return (*(const Name *)a > *(const Name *)b) - (*(const Name *)a < *(const Name *)b);
}

static Names read_entities(const ElfSymbols *table) {
  Names names = {0};
  FOR_EACH_SYMBOL (symbol, table, 1)
    if (symbol.section && (symbol.type == STT_OBJECT || symbol.other & CUBIN_KERNEL))
      vec_push(&names, name_of(symbol.name));
  vec_sort(names, by_number);
  return names;
}

// Each tool that had a hand in the cubin leaves a note of four strings: its name, its release, its
// build and its options.
static void read_nvlink_note(const Elf *elf, LinkedCubin *cubin) {
  static const uint8_t tool[] = "\0nvlink";
  Bytes notes = elf_section_named(elf, TOOL_NOTE_SECTION).bytes;
  Bytes rest = bytes_from(bytes_find(notes, (Bytes){tool, sizeof tool}), sizeof tool);
  cubin->nvlink_release = release_find(bytes_of_string(bytes_string(rest, 0)));
  for (int skipped = 0; skipped < 2; skipped++)
    rest = bytes_from(rest, strlen(bytes_string(rest, 0)) + 1);
  cubin->nvlink_options = text_split(bytes_string(rest, 0), " ");
}

LinkedCubins image_read(Bytes image) {
  Fatbin fatbin = {0};
  fatbin_parse(&fatbin, image);
  LinkedCubins cubins = {0};
  FOR_EACH (code, fatbin.codes) {
    if (code->kind != CODE_MACHINE)
      continue;
    Bytes bytes = fatbin_unpack(image, code);
    Elf elf;
    elf_open(&elf, bytes);
    ElfSymbols table = elf_symbols(&elf, SHT_SYMTAB);
    LinkedCubin cubin = {code->arch, table.count, digest(&elf), read_entities(&table), 0, {0}};
    read_nvlink_note(&elf, &cubin);
    vec_push(&cubins, cubin);
    free((void *)bytes.data);
  }
  return cubins;
}

bool cubin_has_entity(const LinkedCubin *cubin, Name name) {
  return cubin->entities.count &&
         bsearch(&name, cubin->entities.at, cubin->entities.count, sizeof name, by_number);
}

bool cubin_includes(const LinkedCubin *cubin, const LinkedCubin *other) {
  return ALL(name, other->entities, cubin_has_entity(cubin, name));
}

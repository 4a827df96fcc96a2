// The output of a device link is called an image. It is a fatbin with one linked cubin for each
// target architecture. In such a cubin, each function's instructions are a section .text.NAME, the
// constants are in .nv.constant*, and the initial values of variables in .nv.global.init. The
// address of a variable is left to the driver, so only a relocation says which one an instruction
// uses. .nv.info.NAME lists a kernel's attributes:
//
//   0  u8   format: 4 if data follows      2  u16  size of the data, or else the value
//   1  u8   attribute
//
// The other sections describe these, and differ between two links of the same code.
#include "format/gpu/image.h"

#include "base/hash.h"
#include "format/elf.h"
#include "format/gpu/cubin.h"

enum { HAS_DATA = 4 };
enum { MAX_THREADS = 0x05, REQUIRED_THREADS = 0x10, PARAMETER = 0x17, MAX_REGISTERS = 0x1b };
enum { CLUSTER_SIZE = 0x3d, MAX_CLUSTER_SIZE = 0x3f };

static uint64_t hash(uint64_t seed, Bytes bytes) {
  return XXH3_64bits_withSeed(bytes.data, bytes.size, seed);
}

static uint64_t digest_relocations(const Elf *elf, const ElfSymbols *table, ElfSection section) {
  uint64_t sum = 0;
  ElfRelocations relocations = elf_read_relocations(elf, section);
  FOR_EACH (each, relocations) {
    uint64_t fields[] = {each->r_offset, ELF64_R_TYPE(each->r_info), (uint64_t)each->r_addend};
    sum += hash(XXH3_64bits(fields, sizeof fields),
                bytes_of_string(elf_symbol(table, ELF64_R_SYM(each->r_info)).name));
  }
  free(relocations.at);
  return sum;
}

// Only what the source says of a launch. Other attributes hold the numbers of symbols.
static uint64_t digest_attributes(Bytes list) {
  uint64_t sum = 0;
  while (list.size >= 4) {
    size_t size = 4 + (list.data[0] == HAS_DATA ? bytes_number(list, 2, 2) : 0);
    uint8_t attribute = list.data[1];
    if (attribute == MAX_THREADS || attribute == REQUIRED_THREADS || attribute == PARAMETER ||
        attribute == MAX_REGISTERS || (attribute >= CLUSTER_SIZE && attribute <= MAX_CLUSTER_SIZE))
      sum += hash(0, bytes_slice(list, 0, size));
    list = bytes_from(list, size);
  }
  return sum;
}

// Sums, so that the order of sections, relocations and symbols plays no part.
static uint64_t digest(const Elf *elf, const ElfSymbols *table) {
  uint64_t sum = 0;
  FOR_EACH_SECTION (section, elf) {
    Bytes name = bytes_of_string(section.name);
    if (text_matches(section.name, ".text.* .nv.constant* .nv.global.init"))
      sum += hash(hash(0, name), section.bytes);
    else if (text_matches(section.name, ".rel*.text.* .rel*.nv.constant* .rel*.nv.global.init"))
      sum += hash(digest_relocations(elf, table, section), name);
    else if (text_starts(section.name, ".nv.info."))
      sum += hash(digest_attributes(section.bytes), name);
    else if (text_starts(section.name, ".nv.shared."))
      sum += hash(section.header.sh_size, name);
  }
  FOR_EACH_SYMBOL (symbol, table, 1)
    if (symbol.section && symbol.type == STT_OBJECT)
      sum += hash(symbol.size, bytes_of_string(symbol.name));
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

LinkedCubin image_read_cubin(Bytes image, const Code *code) {
  Bytes bytes = fatbin_unpack(image, code);
  Elf elf;
  elf_open(&elf, bytes);
  ElfSymbols table = elf_symbols(&elf, SHT_SYMTAB);
  LinkedCubin cubin = {.arch = code->arch,
                       .is_readable = table.count > 0,
                       .digest = digest(&elf, &table),
                       .entities = read_entities(&table)};
  read_nvlink_note(&elf, &cubin);
  free((void *)bytes.data);
  return cubin;
}

LinkedCubins image_read(Bytes image) {
  Fatbin fatbin = {0};
  fatbin_parse(&fatbin, image);
  return MAP_IF(LinkedCubins, code, fatbin.codes, code->kind == CODE_MACHINE,
                image_read_cubin(image, code));
}

bool cubin_has_entity(const LinkedCubin *cubin, Name name) {
  return names_include(cubin->entities, name);
}

bool cubin_includes(const LinkedCubin *cubin, const LinkedCubin *other) {
  return ALL(name, other->entities, cubin_has_entity(cubin, name));
}

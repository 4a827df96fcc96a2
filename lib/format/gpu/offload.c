// Under -fgpu-rdc, clang puts each architecture's code into a container of its own design, which
// also serves OpenMP and HIP. The containers lie end to end in a section that linkers leave out of
// the output. Offsets count from the start of each:
//
//   header                        entry
//    0  u32  magic                 0  u16  kind of image
//    4  u32  version               2  u16  language
//    8  u64  size of the whole     8  u64  offset of the strings
//   16  u64  offset of the entry  16  u64  number of strings
//                                 24  u64  offset of the image
//                                 32  u64  size of the image
//
// A string is two offsets, of a key such as "arch" and of its value. The image is a relocatable
// cubin, or under -foffload-lto it is bitcode.
//
// Such an object has no constructor. It lists its kernels and variables in a table, which does
// reach the output, and leaves it to the link to register them. emit/startup/walker.c has the
// records.
#include "format/gpu/offload.h"

#include "format/gpu/code.h"
#include "format/lto.h"

static const uint32_t magic = 0xad10ff10;

enum { KNOWN_VERSION = 1, HEADER_SIZE = 32, ALIGNMENT = 8, MOST_STRINGS = 64 };
enum { IMAGE_OBJECT = 1, IMAGE_BITCODE = 2, IMAGE_CUBIN = 3 };
enum { LANGUAGE_OPENMP = 1, LANGUAGE_CUDA = 2 };

static const char *string_for(Bytes container, Bytes entry, const char *key) {
  enum { LONGEST_STRING = 256 };
  Bytes pairs = bytes_from(container, bytes_number(entry, 8, 8));
  for (uint64_t i = 0; i < bytes_number(entry, 16, 8) && i < MOST_STRINGS; i++) {
    Bytes found = bytes_slice(container, bytes_number(pairs, 16 * i, 8), strlen(key) + 1);
    Bytes value = bytes_from(container, bytes_number(pairs, 16 * i + 8, 8));
    value.size = value.size < LONGEST_STRING ? value.size : LONGEST_STRING;
    if (text_equal(bytes_string(found, 0), key))
      return bytes_string(value, 0);
  }
  return "";
}

// Returns why it cannot be read, or NULL.
static const char *read_image(Bytes container, Bytes entry, Code *code) {
  uint64_t kind = bytes_number(entry, 0, 2);
  code->offset = bytes_number(entry, 24, 8);
  code->size = code->unpacked_size = code->full_size = bytes_number(entry, 32, 8);
  Bytes image = bytes_slice(container, code->offset, code->size);
  if (!image.size)
    return "its container claims an image that does not fit";
  if (!arch_parse(string_for(container, entry, "arch"), &code->arch))
    return "its container names no architecture of NVIDIA's";
  if (kind == IMAGE_BITCODE) {
    const char *ptx = strstr(string_for(container, entry, "feature"), "+ptx");
    code->kind = CODE_BITCODE;
    code->major = lto_bitcode_version(image);
    code->minor = ptx ? (unsigned)strtoul(ptx + strlen("+ptx"), NULL, 10) : 0;
    return NULL;
  }
  if (kind != IMAGE_OBJECT && kind != IMAGE_CUBIN)
    return format("its container holds an image of the unknown kind %ju", (uintmax_t)kind);
  Elf cubin;
  code->kind = CODE_MACHINE;
  code->is_debug = elf_open(&cubin, image) && elf_section_named(&cubin, ".debug_info").index;
  return NULL;
}

// A later version may keep the language elsewhere, so there the GPU's name counts too.
static bool is_cuda(Bytes container, Bytes entry, uint64_t version) {
  uint64_t language = bytes_number(entry, 2, 2);
  return language == LANGUAGE_CUDA || (version != KNOWN_VERSION && language != LANGUAGE_OPENMP &&
                                       bytes_find(container, bytes_of_string("nvptx64")).data);
}

Fatbin offload_read(Bytes section) {
  Fatbin fatbin = {.size = section.size};
  for (uint64_t at = 0; at < section.size && !fatbin.damage;) {
    Bytes rest = bytes_from(section, at);
    if (!bytes_number(rest, 0, 4)) {
      at += ALIGNMENT;
      continue;
    }
    uint64_t version = bytes_number(rest, 4, 4);
    Bytes container = bytes_slice(rest, 0, bytes_number(rest, 8, 8));
    bool is_whole = bytes_number(rest, 0, 4) == magic && container.size >= HEADER_SIZE;
    container = is_whole ? container : rest;
    Bytes entry = bytes_from(container, bytes_number(container, 16, 8));
    Code code = {0};
    if (!is_cuda(container, entry, version))
      fatbin.damage = !is_whole && fatbin.codes.count ? "its container is damaged" : NULL;
    else if (version != KNOWN_VERSION)
      fatbin.damage = format("its container has version %ju, and cudald reads version %d",
                             (uintmax_t)version, KNOWN_VERSION);
    else
      fatbin.damage = is_whole ? read_image(container, entry, &code) : "its container is damaged";
    code.offset += at;
    if (code.kind)
      vec_push(&fatbin.codes, code);
    at += container.size + -container.size % ALIGNMENT;
  }
  if (fatbin.damage)
    fatbin.codes.count = 0;
  return fatbin;
}

static Names strong_names(const Code *code, Bytes section) {
  Symbols symbols = {0};
  code_read_symbols(code->kind, bytes_slice(section, code->offset, code->size), &symbols);
  Names names = {0};
  FOR_EACH (symbol, symbols)
    if (symbol_is_defined(symbol) && !(symbol->flags & SYMBOL_WEAK))
      names_insert(&names, symbol->name);
  free(symbols.at);
  return names;
}

// Nothing marks where one source ends. But it has each architecture once, and no two sources define
// the same name.
Fatbins offload_part_sources(const Fatbin *all, Bytes section) {
  Fatbins sources = {0};
  Names before = {0};
  FOR_EACH (code, all->codes) {
    Names names = strong_names(code, section);
    bool is_same = sources.count &&
                   !ANY(each, vec_last(sources).codes, arch_equal(each->arch, code->arch)) &&
                   (ANY(name, names, names_include(before, name)) || !(names.count + before.count));
    if (!is_same)
      vec_push(&sources, (Fatbin){.offset = all->offset, .size = all->size});
    vec_push(&vec_last(sources).codes, *code);
    free(before.at);
    before = names;
  }
  free(before.at);
  return sources;
}

static Bytes at_address(const Elf *elf, uint64_t address, ElfSection *latest) {
  if (address - latest->header.sh_addr >= latest->bytes.size)
    FOR_EACH_SECTION (section, elf)
      if (section.header.sh_flags & SHF_ALLOC &&
          address - section.header.sh_addr < section.bytes.size)
        *latest = section;
  return bytes_from(latest->bytes, address - latest->header.sh_addr);
}

// In position-independent code, the address of a name is the addend of a relocation.
static Bytes with_addends(const Elf *elf, ElfSection table) {
  uint8_t *copy = xmemdup(table.bytes.data, table.bytes.size, table.bytes.size);
  ElfRelocations relocations = elf_read_relocations(elf, elf_section_named(elf, ".rela.dyn"));
  FOR_EACH (each, relocations) {
    uint64_t at = each->r_offset - table.header.sh_addr;
    // A symbol's address is not known, but is not zero.
    uint64_t value = ELF64_R_SYM(each->r_info) ? 1 : (uint64_t)each->r_addend;
    if (bytes_slice(table.bytes, at, sizeof value).data)
      memcpy(copy + at, &value, sizeof value);
  }
  free(relocations.at);
  return (Bytes){copy, table.bytes.size};
}

static void read_records(const Elf *elf, ElfSection table, Names *names) {
  enum { OLD_SIZE = 32, OLD_NAME = 8, NEW_SIZE = 56, NEW_NAME = 24, NEW_LANGUAGE = 10 };
  Bytes records = with_addends(elf, table);
  ElfSection strings = {0};
  for (uint64_t at = 0; at < records.size;) {
    bool is_old = bytes_number(records, at, 8);
    uint64_t address = bytes_number(records, at + (is_old ? OLD_NAME : NEW_NAME), 8);
    if (is_old || bytes_number(records, at + NEW_LANGUAGE, 2) == LANGUAGE_CUDA)
      vec_push(names, name_of(bytes_string(at_address(elf, address, &strings), 0)));
    at += is_old ? OLD_SIZE : NEW_SIZE;
  }
  free((void *)records.data);
}

OffloadTable offload_read_table(const Elf *elf) {
  OffloadTable table = {0};
  FOR_EACH (name, text_words(OFFLOAD_TABLE_SECTIONS)) {
    ElfSection section = elf_section_named(elf, name);
    table.is_present |= section.bytes.size;
    if (section.bytes.size)
      read_records(elf, section, &table.names);
  }
  return table;
}

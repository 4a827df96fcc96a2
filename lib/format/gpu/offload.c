// Under -fgpu-rdc, clang puts each architecture's code into a container of its own design, which
// also serves OpenMP and HIP. The containers lie end to end in a section that linkers leave out of
// the output. Offsets count from the start of each:
//
//   header                             entry
//    0  u32  magic                      0  u16  kind of image
//    4  u32  version                    2  u16  language
//    8  u64  size of the whole          4  u32  flags
//   16  u64  offset of the entries      8  u64  offset of the strings
//   24  u64  number of entries         16  u64  number of strings
//                                      24  u64  offset of the image
//                                      32  u64  size of the image
//
// A string is the offset of a key such as "arch", and the offset and size of its value. The image
// is a relocatable cubin, or under -foffload-lto it is bitcode.
//
// That is version 2, from clang 23 on. Version 1 has a single entry, and no sizes for its values.
#include "format/gpu/offload.h"

#include "format/gpu/code.h"
#include "format/lto.h"

#include <sys/param.h>

static const uint32_t magic = 0xad10ff10;

enum { NEWEST_VERSION = 2, HEADER_SIZE = 32, ENTRY_SIZE = 40, ALIGNMENT = 8, MOST_STRINGS = 64 };
enum { FLAG_NO_IMAGE = 1 };
enum { IMAGE_OBJECT = 1, IMAGE_BITCODE = 2, IMAGE_CUBIN = 3 };

static uint64_t version_of(Bytes container) {
  return bytes_number(container, 4, 4);
}

static const char *string_for(Bytes container, Bytes entry, const char *key) {
  enum { LONGEST_STRING = 256 };
  bool has_sizes = version_of(container) > 1;
  Bytes strings = bytes_from(container, bytes_number(entry, 8, 8));
  for (uint64_t i = 0; i < bytes_number(entry, 16, 8) && i < MOST_STRINGS; i++) {
    Bytes string = bytes_from(strings, i * (has_sizes ? 24 : 16));
    Bytes found = bytes_slice(container, bytes_number(string, 0, 8), strlen(key) + 1);
    if (!text_equal(bytes_string(found, 0), key))
      continue;
    Bytes value = bytes_from(container, bytes_number(string, 8, 8));
    uint64_t most = has_sizes ? MIN(bytes_number(string, 16, 8), LONGEST_STRING) : LONGEST_STRING;
    return bytes_to_string(bytes_slice(value, 0, MIN(value.size, most)));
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

// `start` is the container's offset in its section.
static void read_entries(Fatbin *fatbin, Bytes container, uint64_t start) {
  uint64_t count = version_of(container) == 1 ? 1 : bytes_number(container, 24, 8);
  Bytes entries = bytes_from(container, bytes_number(container, 16, 8));
  if (count > entries.size / ENTRY_SIZE)
    fatbin->damage = "its container is damaged";
  for (uint64_t i = 0; i < count && !fatbin->damage; i++) {
    Bytes entry = bytes_from(entries, i * ENTRY_SIZE);
    bool only_describes = version_of(container) > 1 && bytes_number(entry, 4, 4) & FLAG_NO_IMAGE;
    if (bytes_number(entry, 2, 2) != OFFLOAD_CUDA || only_describes)
      continue;
    Code code = {0};
    fatbin->damage = read_image(container, entry, &code);
    code.offset += start;
    vec_push(&fatbin->codes, code);
  }
}

// For a container that cannot be read. A later version may keep the language elsewhere, so there
// the GPU's name counts too.
static bool seems_cuda(Bytes container) {
  uint64_t language = bytes_number(bytes_from(container, bytes_number(container, 16, 8)), 2, 2);
  return language == OFFLOAD_CUDA ||
         (version_of(container) > NEWEST_VERSION && language != OFFLOAD_OPENMP &&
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
    uint64_t version = version_of(rest);
    Bytes container = bytes_slice(rest, 0, bytes_number(rest, 8, 8));
    bool is_whole = bytes_number(rest, 0, 4) == magic && container.size >= HEADER_SIZE;
    container = is_whole ? container : rest;
    bool is_known = version >= 1 && version <= NEWEST_VERSION;
    if (is_whole && is_known)
      read_entries(&fatbin, container, at);
    else if (!is_known && seems_cuda(container))
      fatbin.damage = format("its container has version %ju, and cudald reads up to version %d",
                             (uintmax_t)version, NEWEST_VERSION);
    else if (!is_whole && (fatbin.codes.count || seems_cuda(container)))
      fatbin.damage = "its container is damaged";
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
    if (symbol_is_strong(symbol))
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

#include "input/input.h"

#include "base/file.h"
#include "input/archive.h"
#include "input/cuda.h"
#include "input/lto.h"

#include <ar.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { SAMPLE_SIZE = 64, LARGEST_SCRIPT = 16 << 20, HIDDEN_VERSION = 0x8000 };

static NameMap by_path;

void input_identify(Input *input, Bytes start) {
  if (bytes_start_with(start, ELFMAG)) {
    uint64_t type = bytes_number(start, offsetof(Elf64_Ehdr, e_type), 2);
    input->machine = (uint16_t)bytes_number(start, offsetof(Elf64_Ehdr, e_machine), 2);
    if (type == ET_REL || type == ET_DYN)
      input->kind = type == ET_REL ? INPUT_OBJECT : INPUT_SHARED;
  } else if (lto_is_bitcode(start)) {
    input->kind = INPUT_OBJECT;
  } else if (input->archive) {
    input->kind = INPUT_UNKNOWN;
  } else if (bytes_start_with(start, ARMAG) || bytes_start_with(start, "!<thin>\n")) {
    input->kind = INPUT_ARCHIVE;
    input->is_thin = !bytes_start_with(start, ARMAG);
  } else if (start.data && !memchr(start.data, 0, start.size) && input->size <= LARGEST_SCRIPT) {
    input->kind = INPUT_SCRIPT;
  }
}

static void read_kind(Input *input) {
  uint8_t sample[SAMPLE_SIZE];
  int descriptor = open(input->path, O_RDONLY | O_CLOEXEC);
  ssize_t size = descriptor < 0 ? -1 : read(descriptor, sample, sizeof sample);
  if (size < 0)
    input->damage = strerror(errno);
  else
    input_identify(input, (Bytes){sample, (size_t)size});
  if (descriptor >= 0)
    close(descriptor);
}

Input *input_open(const char *path) {
  struct stat status;
  Input *input = name_map_get(&by_path, name_of(path));
  if (input || stat(path, &status) != 0)
    return input;
  input = XCNEW(Input);
  input->name = input->path = name_text(name_of(path));
  input->size = (uint64_t)status.st_size;
  input->modified = status.st_mtim;
  input->device = status.st_dev;
  input->inode = status.st_ino;
  input->is_pipe = S_ISFIFO(status.st_mode);
  // Reading from a pipe would take the bytes away from the linker.
  if (S_ISREG(status.st_mode))
    read_kind(input);
  name_map_set(&by_path, name_of(path), input);
  return input;
}

Input *input_make(const char *name) {
  Input *input = XCNEW(Input);
  *input = (Input){.kind = INPUT_OBJECT, .name = name, .is_loaded = true};
  return input;
}

Input *input_make_script(const char *name, Bytes text) {
  Input *input = input_make(name);
  input->kind = INPUT_SCRIPT;
  input->script = script_parse(text);
  return input;
}

Mapping input_map(const Input *input) {
  Bytes file = input->path ? file_map(input->path) : (Bytes){0};
  return (Mapping){file, bytes_slice(file, input->offset, input->size)};
}

static void read_symbols(Input *input, const Elf *elf) {
  bool is_shared = input->kind == INPUT_SHARED;
  ElfSymbols table = elf_symbols(elf, is_shared ? SHT_DYNSYM : SHT_SYMTAB);
  Bytes versions = is_shared ? elf_section_of_type(elf, SHT_GNU_versym).bytes : (Bytes){0};
  for (size_t i = table.first_global; i < table.count; i++) {
    ElfSymbol symbol = elf_symbol(&table, i);
    uint64_t version = bytes_number(versions, 2 * i, 2);
    unsigned visibility = ELF64_ST_VISIBILITY(symbol.other);
    // An object spells versions out: name@@V is the default, name@V an old one or a reference.
    const char *at_sign = strchrnul(symbol.name, '@');
    bool is_versioned = symbol.section ? version & HIDDEN_VERSION || (*at_sign && at_sign[1] != '@')
                                       : version > VER_NDX_GLOBAL;
    unsigned flags =
        (symbol.section ? SYMBOL_DEFINED : 0) | (symbol.binding == STB_WEAK ? SYMBOL_WEAK : 0) |
        (symbol.is_common ? SYMBOL_COMMON : 0) | (is_versioned ? SYMBOL_VERSIONED : 0) |
        (visibility == STV_HIDDEN || visibility == STV_INTERNAL ? SYMBOL_HIDDEN : 0) |
        (symbol.type == STT_FUNC || symbol.type == STT_GNU_IFUNC ? SYMBOL_FUNCTION : 0);
    Bytes name = {(const uint8_t *)symbol.name, (size_t)(at_sign - symbol.name)};
    if (symbol.binding != STB_LOCAL && name.size)
      vec_push(&input->symbols, (Symbol){name_of_bytes(name), flags});
  }
}

void input_read_dynamic(Input *input, const Elf *elf) {
  ElfSection dynamic = elf_section_of_type(elf, SHT_DYNAMIC);
  Bytes strings = elf_section(elf, dynamic.header.sh_link).bytes;
  size_t width = elf->is_64 ? 8 : 4;
  for (size_t at = 0; at < dynamic.bytes.size; at += 2 * width) {
    uint64_t tag = bytes_number(dynamic.bytes, at, width);
    uint64_t value = bytes_number(dynamic.bytes, at + width, width);
    if (tag == DT_NEEDED)
      vec_push(&input->needed, xstrdup(bytes_string(strings, value)));
    else if (tag == DT_SONAME)
      input->soname = xstrdup(bytes_string(strings, value));
    else if (tag == DT_RUNPATH || (tag == DT_RPATH && !input->run_paths.count)) {
      input->run_paths = text_split(bytes_string(strings, value), ":");
      input->run_path_is_inherited = tag == DT_RPATH;
    }
  }
}

// An object records the name of its source, which nvcc has renamed on the way.
static const char *source_of(const Elf *elf) {
  ElfSymbols table = elf_symbols(elf, SHT_SYMTAB);
  ElfSymbol file = elf_symbol(&table, 1);
  if (file.type != STT_FILE)
    return NULL;
  if (text_matches(file.name, "tmpxft_*-*_*.cudafe1.cpp"))
    return text_replace(strchr(strchr(file.name, '-'), '_') + 1, ".cudafe1.cpp", ".cu");
  return text_equal(file.name, "link.stub") ? "nvcc's own object" : xstrdup(file.name);
}

// A driver compiles each source on its line to an object whose name means nothing to the user.
static bool is_drivers_temporary(const Input *input) {
  const char *temporary = text_from_environment("TMPDIR");
  return !input->archive &&
         text_matches(path_name(input->name), "cc??????.o tmpxft_*.o *-??????.o") &&
         path_same(path_folder(input->name), temporary ? temporary : P_tmpdir);
}

void input_read_object(Input *input, Bytes bytes) {
  Elf elf;
  if (lto_is_bitcode(bytes)) {
    input->is_lto = true;
    if (!lto_read_bitcode(bytes, &input->symbols))
      input->kind = INPUT_UNKNOWN;
    return;
  }
  if (!elf_open(&elf, bytes) || !elf_is_whole(&elf)) {
    input->damage = "it is truncated, or its ELF headers are damaged";
    return;
  }
  read_symbols(input, &elf);
  if (input->kind == INPUT_SHARED) {
    input_read_dynamic(input, &elf);
  } else {
    input->is_lto = lto_read_gcc(&elf, &input->symbols);
    input->source = source_of(&elf);
    if (input->source && is_drivers_temporary(input))
      input->name = input->source;
  }
  cuda_read(input, &elf);
}

Input *input_load(Input *input) {
  if (input->is_loaded)
    return input;
  input->is_loaded = true;
  if (input->kind == INPUT_ARCHIVE)
    archive_read_index(input);
  if (input->kind == INPUT_ARCHIVE || (input->kind == INPUT_UNKNOWN && !input->archive))
    return input;

  Mapping mapping = input_map(input);
  if (input->archive)
    input_identify(input, mapping.bytes);
  if (!mapping.bytes.data)
    input->damage = mapping.file.data ? "it is truncated" : strerror(errno);
  else if (input->kind == INPUT_SCRIPT)
    input->script = script_parse(mapping.bytes);
  else if (input->kind != INPUT_UNKNOWN)
    input_read_object(input, mapping.bytes);
  file_unmap(mapping.file);
  return input;
}

const char *input_soname(const Input *shared) {
  return shared->soname ? shared->soname : path_name(shared->path);
}

const char *input_source_name(const Input *input) {
  return input->source ? input->source : format("the source of %s", input->name);
}

Strings inputs_names(Inputs inputs) {
  Strings names = {0};
  FOR_EACH (input, inputs)
    vec_push(&names, input->name);
  return names;
}

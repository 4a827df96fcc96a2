#include "input/input.h"

#include "base/file.h"
#include "base/table.h"
#include "format/lto.h"

#include <ar.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { SAMPLE_SIZE = 64, LARGEST_SCRIPT = 16 << 20 };

static Table by_path;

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
  Input *input = table_get(&by_path, path);
  return input ? input : input_open_again(path);
}

Input *input_open_again(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    return NULL;
  Input *input = XCNEW(Input);
  input->name = input->path = xstrdup(path);
  input->size = (uint64_t)status.st_size;
  input->modified = status.st_mtim;
  input->device = status.st_dev;
  input->inode = status.st_ino;
  input->is_pipe = S_ISFIFO(status.st_mode);
  // Reading from a pipe would take the bytes away from the linker.
  if (S_ISREG(status.st_mode))
    read_kind(input);
  table_set(&by_path, path, input);
  return input;
}

Input *input_make(const char *name) {
  return XDUP(Input, (&(Input){.kind = INPUT_OBJECT, .name = name, .is_loaded = true}));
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

char *input_identity(const Input *file) {
  return format("%ju:%ju", (uintmax_t)file->device, (uintmax_t)file->inode);
}

// A member of an ordinary archive is a part of that archive's file.
bool input_has_changed(const Input *input) {
  const Input *file = input->offset ? input_open(input->path) : input;
  struct stat now;
  return !file || stat(file->path, &now) != 0 || (uint64_t)now.st_size != file->size ||
         (file->inode && now.st_ino != file->inode) ||
         memcmp(&now.st_mtim, &file->modified, sizeof now.st_mtim) != 0;
}

Mapping input_map_elf(const Input *input, Elf *elf) {
  Mapping mapping = input_map(input);
  elf_open(elf, mapping.bytes);
  return mapping;
}

const Symbol *input_symbol(Input *input, Name name) {
  return index_find(&input->index, input->symbols, name);
}

bool input_defines(Input *input, Name name) {
  const Symbol *symbol = input_symbol(input, name);
  return symbol && symbol_is_defined(symbol);
}

const char *input_soname(const Input *shared) {
  return shared->dynamic.soname ? shared->dynamic.soname : path_name(shared->path);
}

const char *input_source_name(const Input *input) {
  return input->source ? input->source : format("the source of %s", input->name);
}

const char *input_compiler(const Input *input) {
  Elf elf;
  Mapping mapping = input_map_elf(input, &elf);
  Bytes comment = elf_section_named(&elf, ".comment").bytes;
  const char *text = xstrdup(bytes_string(comment, !bytes_number(comment, 0, 1)));
  file_unmap(mapping.file);
  return text;
}

Strings inputs_names(Inputs inputs) {
  return MAP(Strings, input, inputs, input->name);
}

bool file_holds_program(const char *path) {
  Bytes bytes = file_is_executable(path) ? file_map(path) : (Bytes){0};
  Elf elf;
  bool is_program =
      bytes_start_with(bytes, "#!") ||
      (elf_open(&elf, bytes) &&
       (elf.type == ET_EXEC || bytes_number(bytes, offsetof(Elf64_Ehdr, e_entry), 8)));
  file_unmap(bytes);
  return is_program;
}

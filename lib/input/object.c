// Loads an input that is not an archive: an object, a shared library or a script.
#include "base/file.h"
#include "format/lto.h"
#include "input/cuda.h"

#include <errno.h>

static void read_dynamic(Input *input, const Elf *elf) {
  if (!input->has_read_dynamic)
    input->dynamic = dynamic_read(elf);
  input->has_read_dynamic = true;
}

Input *input_load_dynamic(Input *input) {
  if (input->has_read_dynamic)
    return input;
  Elf elf;
  Mapping mapping = input_map_elf(input, &elf);
  read_dynamic(input, &elf);
  file_unmap(mapping.file);
  return input;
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

static Strings read_dependent_libraries(const Elf *elf) {
  enum { SHT_LLVM_DEPENDENT_LIBRARIES = 0x6fff4c04 };
  Bytes list = elf_section_of_type(elf, SHT_LLVM_DEPENDENT_LIBRARIES).bytes;
  Strings names = {0};
  for (size_t at = 0; at < list.size; at += strlen(bytes_string(list, at)) + 1)
    if (*bytes_string(list, at))
      vec_push(&names, xstrdup(bytes_string(list, at)));
  return names;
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
  elf_read_globals(&elf, &input->symbols);
  if (input->kind == INPUT_SHARED) {
    read_dynamic(input, &elf);
  } else {
    input->is_lto = lto_read_gcc(&elf, &input->symbols);
    input->source = source_of(&elf);
    input->dependent_libraries = read_dependent_libraries(&elf);
    if (input->source && is_drivers_temporary(input))
      input->name = input->source;
  }
  cuda_read(input, &elf);
  modules_classify(cuda_modules(input));
}

Input *input_load_file(Input *input) {
  if (input->is_loaded || (input->kind == INPUT_UNKNOWN && !input->archive))
    return input;
  input->is_loaded = true;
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

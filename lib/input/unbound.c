// What a shared library leaves to the loader to bind: its runtime, and even its own kernels.
#include "base/file.h"
#include "input/host_code.h"

static NameSet read_relocated(const Elf *elf) {
  NameSet relocated = {0};
  ElfSymbols table = elf_symbols(elf, SHT_DYNSYM);
  FOR_EACH_SECTION (section, elf) {
    if (!(section.header.sh_flags & SHF_ALLOC))
      continue;
    ElfRelocations relocations = elf_read_relocations(elf, section);
    FOR_EACH (each, relocations)
      if (ELF64_R_SYM(each->r_info))
        name_set_add(&relocated, name_of(elf_symbol(&table, ELF64_R_SYM(each->r_info)).name));
    free(relocations.at);
  }
  return relocated;
}

// Each kernel is registered by its name. Only a mangled one is sure to be there for that reason.
static NameSet read_mangled_constants(const Elf *elf) {
  NameSet names = {0};
  Bytes rest = elf_section_named(elf, ".rodata").bytes;
  while ((rest = bytes_find(rest, bytes_of_string("_Z"))).data) {
    const char *text = bytes_string(rest, 0);
    if (name_find(text) != NO_NAME)
      name_set_add(&names, name_find(text));
    rest = bytes_from(rest, *text ? strlen(text) : rest.size);
  }
  return names;
}

Names host_unbound_kernels(const Input *shared, Names functions) {
  if (!functions.count)
    return functions;
  Elf elf;
  Mapping mapping = input_map_elf(shared, &elf);
  NameSet relocated = read_relocated(&elf), constants = read_mangled_constants(&elf);
  file_unmap(mapping.file);
  Names kernels =
      FILTER(name, functions, name_set_has(&relocated, name) && name_set_has(&constants, name));
  free(relocated.at);
  free(constants.at);
  return kernels;
}

bool shared_has_own_runtime(const Input *shared) {
  return !ANY(symbol, shared->symbols,
              !symbol_is_defined(symbol) && text_starts(name_text(symbol->name), "__cudaRegister"));
}

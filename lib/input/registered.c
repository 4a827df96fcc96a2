#include "input/registered.h"

#include "base/file.h"

typedef struct {
  Mapping mapping;
  Elf elf;
  ElfSymbols table;
  VEC(ElfSymbol) functions; // that register; after `ld -r` there is one for each module
} Registration;

static Registration registration_open(const Input *object) {
  Registration registration = {0};
  registration.mapping = input_map_elf(object, &registration.elf);
  registration.table = elf_symbols(&registration.elf, SHT_SYMTAB);
  FOR_EACH_SYMBOL (symbol, &registration.table, 1)
    if (symbol.binding == STB_LOCAL && symbol.type == STT_FUNC &&
        strstr(symbol.name, "__nv_cudaEntityRegisterCallback"))
      vec_push(&registration.functions, symbol);
  return registration;
}

static void registration_close(Registration *registration) {
  free(registration->functions.at);
  file_unmap(registration->mapping.file);
}

static bool is_inside(const Registration *registration, size_t section, uint64_t offset) {
  return ANY(function, registration->functions,
             function->section == section && offset - function->value < function->size);
}

// For each symbol, whether a relocation inside the functions names it, or else one outside them.
// The caller frees the array.
static bool *find_named(const Registration *registration, bool inside) {
  const Elf *elf = &registration->elf;
  bool *is_named = XCNEWVEC(bool, registration->table.count + 1);
  FOR_EACH_SECTION (section, elf) {
    size_t user = section.header.sh_info;
    if (!(elf_section(elf, user).header.sh_flags & SHF_ALLOC) ||
        (inside && !ANY(function, registration->functions, function->section == user)))
      continue;
    ElfRelocations relocations = elf_read_relocations(elf, section);
    FOR_EACH (each, relocations)
      if (ELF64_R_SYM(each->r_info) < registration->table.count &&
          is_inside(registration, user, each->r_offset) == inside)
        is_named[ELF64_R_SYM(each->r_info)] = true;
    free(relocations.at);
  }
  return is_named;
}

// The runtime's functions, which it calls, are undefined.
Names host_registered(const Input *object) {
  Cuda *cuda = object->cuda;
  if (!cuda || object->kind != INPUT_OBJECT)
    return (Names){0};
  if (cuda->has_read_registered)
    return cuda->registered;
  cuda->has_read_registered = true;
  Registration registration = registration_open(object);
  bool *is_named = find_named(&registration, true);
  FOR_EACH_SYMBOL (symbol, &registration.table, registration.table.first_global)
    if (is_named[symbol.index] && symbol.section)
      names_insert(&cuda->registered, name_of(symbol.name));
  free(is_named);
  registration_close(&registration);
  return cuda->registered;
}

Names host_uses_beyond_registration(const Input *object, Names variables) {
  Registration registration = registration_open(object);
  bool *is_named = find_named(&registration, false);
  Names used = {0};
  FOR_EACH_SYMBOL (symbol, &registration.table, registration.table.first_global)
    if (is_named[symbol.index] && symbol.type != STT_FUNC &&
        names_include(variables, name_find(symbol.name)))
      names_insert(&used, name_of(symbol.name));
  free(is_named);
  registration_close(&registration);
  return used;
}

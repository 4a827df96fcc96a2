// The names in device code, and the host symbols that stand for them.
#include "base/file.h"
#include "input/cuda.h"

static bool has_kind(const Fatbin *fatbin, CodeKind kind) {
  return ANY(code, fatbin->codes, code->kind == kind);
}

static bool read_symbols(const Input *input, const Fatbin *fatbin, Symbols *symbols) {
  CodeKind kind = has_kind(fatbin, CODE_MACHINE) ? CODE_MACHINE : CODE_PTX;
  Mapping mapping = input_map(input);
  bool whole = true;
  FOR_EACH (code, fatbin->codes) {
    if (code->kind != kind)
      continue;
    Bytes unpacked = fatbin_unpack(bytes_slice(mapping.bytes, fatbin->offset, fatbin->size), code);
    whole &= code_read_symbols(kind, unpacked, symbols);
    free((void *)unpacked.data);
  }
  file_unmap(mapping.file);
  return whole;
}

LinkedCubins cuda_linked_cubins(const Input *input) {
  LinkedCubins all = {0};
  Mapping mapping = input_map(input);
  FOR_EACH (image, input->cuda->images) {
    FOR_EACH (cubin, image_read(bytes_slice(mapping.bytes, image->offset, image->size)))
      vec_push(&all, *cubin);
  }
  file_unmap(mapping.file);
  return all;
}

static bool hides_names(const Module *module) {
  return module->is_unreadable ||
         (!has_kind(&module->fatbin, CODE_MACHINE) && !has_kind(&module->fatbin, CODE_PTX));
}

Symbols module_symbols(Module *module) {
  if (module->has_read_symbols)
    return module->symbols;
  module->has_read_symbols = true;
  module->is_unreadable = !read_symbols(module->input, &module->fatbin, &module->symbols);
  if (hides_names(module)) {
    module->symbols.count = 0;
    FOR_EACH (symbol, module->input->symbols)
      if (symbol_is_defined(symbol))
        vec_push(&module->symbols, *symbol);
  }
  return module->symbols;
}

bool module_is_opaque(Module *module) {
  module_symbols(module);
  return hides_names(module);
}

bool module_has_entities(const Module *module) {
  return ANY(symbol, module->input->symbols,
             text_matches(name_text(symbol->name), "__cudaRegisterFunction __cudaRegister*Var"));
}

bool module_id_is_runtime(const char *id) {
  return strstr(id, "_cuda_device_runtime_") != NULL;
}

bool module_supplies(const Module *module, Arch target) {
  FOR_EACH (code, module->fatbin.codes)
    if (code_supplies(code, target))
      return true;
  return module->fatbin.has_unknown || module->fatbin.damage;
}

const char *module_forms(const Module *module) {
  Strings forms = {0};
  FOR_EACH (code, module->fatbin.codes)
    strings_add_once(&forms, code_name(code));
  if (module->fatbin.has_unknown)
    vec_push(&forms, "unknown");
  return forms.count ? strings_join(forms, ", ") : "no code";
}

// The host registers each kernel and variable by name, so the name is among its constants.
static bool has_constant_string(const Input *input, const char *text) {
  Mapping mapping = input_map(input);
  Elf elf;
  elf_open(&elf, mapping.bytes);
  bool found = false;
  for (size_t i = 1; i < elf.section_count && !found; i++) {
    ElfSection section = elf_section(&elf, i);
    found = text_starts(section.name, ".rodata") &&
            bytes_find(section.bytes, (Bytes){(const uint8_t *)text, strlen(text) + 1}).data;
  }
  file_unmap(mapping.file);
  return found;
}

bool cuda_has_entity(Input *input, Name name) {
  if (!input->cuda)
    return false;
  bool all_read = input->cuda->modules.count && !input->cuda->programs.count;
  FOR_EACH (module, input->cuda->modules) {
    all_read &= !module_is_opaque(module);
    const Symbol *symbol = symbols_find(module_symbols(module), name);
    if (!module_is_opaque(module) && symbol && symbol_is_defined(symbol))
      return symbol->flags & SYMBOL_KERNEL || !(symbol->flags & SYMBOL_FUNCTION);
  }
  return !all_read && has_constant_string(input, name_text(name));
}

// The stub's body is a call of exit, and whatever the host compiler adds under reserved names.
static bool only_exits(const Elf *elf, const ElfSymbols *table, ElfSymbol function) {
  bool exits = false, does_more = false;
  ElfRelocations relocations = elf_relocations(elf, function.section);
  FOR_EACH (relocation, relocations) {
    if (relocation->r_offset - function.value >= function.size)
      continue;
    ElfSymbol target = elf_symbol(table, ELF64_R_SYM(relocation->r_info));
    if (text_equal(target.name, "exit"))
      exits = true;
    else if (target.binding != STB_LOCAL)
      does_more |= !text_matches(target.name, "__asan* __tsan* __gcov* __stack_chk* _GLOBAL_*");
  }
  free(relocations.at);
  return exits && !does_more;
}

bool cuda_has_device_stub(const Input *input, Name name) {
  if (!input->cuda)
    return false;
  Mapping mapping = input_map(input);
  Elf elf;
  elf_open(&elf, mapping.bytes);
  ElfSymbols table = elf_symbols(&elf, SHT_SYMTAB);
  bool found = false;
  for (size_t i = table.first_global; i < table.count && !found; i++) {
    ElfSymbol symbol = elf_symbol(&table, i);
    found = text_equal(symbol.name, name_text(name)) && only_exits(&elf, &table, symbol);
  }
  file_unmap(mapping.file);
  return found;
}

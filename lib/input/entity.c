// The names in device code, and the host symbols that stand for them.
#include "base/file.h"
#include "input/cuda.h"

static bool read_symbols(const Input *input, const Fatbin *fatbin, Symbols *symbols) {
  CodeKind kind = fatbin_has(fatbin, CODE_MACHINE) ? CODE_MACHINE : CODE_PTX;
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
  FOR_EACH (image, input->cuda->images)
    vec_append(&all, image_read(bytes_slice(mapping.bytes, image->offset, image->size)));
  file_unmap(mapping.file);
  return all;
}

static bool is_opaque(const Module *module) {
  return module->is_unreadable ||
         (!fatbin_has(&module->fatbin, CODE_MACHINE) && !fatbin_has(&module->fatbin, CODE_PTX));
}

Symbols module_symbols(Module *module) {
  if (module->has_read_symbols)
    return module->symbols;
  module->has_read_symbols = true;
  module->is_unreadable = !read_symbols(module->input, &module->fatbin, &module->symbols);
  if (is_opaque(module))
    module->symbols = MAP_IF(Symbols, each, module->input->symbols, symbol_is_defined(each), *each);
  return module->symbols;
}

bool module_has_entities(const Module *module) {
  return ANY(symbol, module->input->symbols,
             text_matches(name_text(symbol->name), "__cudaRegisterFunction __cudaRegister*Var"));
}

bool module_id_is_runtime(const char *id) {
  return strstr(id, "_cuda_device_runtime_") != NULL;
}

bool module_supplies(const Module *module, Arch target) {
  return module->fatbin.has_unknown || module->fatbin.damage ||
         ANY(code, module->fatbin.codes, code_supplies(code, target));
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
  Elf elf;
  Mapping mapping = input_map_elf(input, &elf);
  bool found = false;
  FOR_EACH_SECTION (section, &elf)
    if (!found && text_starts(section.name, ".rodata"))
      found = bytes_find(section.bytes, (Bytes){(const uint8_t *)text, strlen(text) + 1}).data;
  file_unmap(mapping.file);
  return found;
}

bool cuda_has_entity(Input *input, Name name) {
  if (!input->cuda)
    return false;
  bool all_read = input->cuda->modules.count && !input->cuda->programs.count;
  FOR_EACH (module, input->cuda->modules) {
    const Symbol *symbol = symbols_find(module_symbols(module), name);
    all_read &= !is_opaque(module);
    if (!is_opaque(module) && symbol && symbol_is_defined(symbol))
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
  Elf elf;
  Mapping mapping = input_map_elf(input, &elf);
  ElfSymbols table = elf_symbols(&elf, SHT_SYMTAB);
  bool found = false;
  FOR_EACH_SYMBOL (symbol, &table, table.first_global)
    if ((found = text_equal(symbol.name, name_text(name)) && only_exits(&elf, &table, symbol)))
      break;
  file_unmap(mapping.file);
  return found;
}

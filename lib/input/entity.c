// The names in device code, and the host symbols that stand for them.
#include "base/file.h"
#include "input/cuda.h"
#include "input/host_code.h"

static bool read_symbols(Module *module) {
  const Fatbin *fatbin = &module->fatbin;
  CodeKind kind = fatbin_has(fatbin, CODE_MACHINE) ? CODE_MACHINE : CODE_PTX;
  Mapping mapping = input_map(module->input);
  bool whole = true;
  FOR_EACH (code, fatbin->codes) {
    if (code->kind != kind)
      continue;
    Bytes unpacked = fatbin_unpack(bytes_slice(mapping.bytes, fatbin->offset, fatbin->size), code);
    whole &= code_read_symbols(kind, unpacked, &module->symbols);
    if (kind == CODE_MACHINE)
      ties_read(&module->ties, unpacked, code->arch);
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
  module->is_unreadable = !read_symbols(module);
  if (is_opaque(module))
    module->symbols = MAP_IF(Symbols, each, module->input->symbols, symbol_is_defined(each), *each);
  return module->symbols;
}

const Symbol *module_symbol(Module *module, Name name) {
  return index_find(&module->index, module_symbols(module), name);
}

bool module_is_opaque(Module *module) {
  module_symbols(module);
  return is_opaque(module);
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

bool cuda_has_entity(Input *input, Name name) {
  if (!input->cuda)
    return false;
  bool all_read = input->cuda->modules.count && !input->cuda->programs.count;
  FOR_EACH (module, input->cuda->modules) {
    const Symbol *symbol = module_symbol(module, name);
    all_read &= !is_opaque(module);
    if (!is_opaque(module) && symbol && symbol_is_defined(symbol))
      return symbol->flags & SYMBOL_KERNEL || !(symbol->flags & SYMBOL_FUNCTION);
  }
  // The host registers each kernel and variable by name, so the name is among its constants.
  return !all_read && host_has_string(input, name_text(name));
}

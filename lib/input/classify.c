// What a module is can take more than its own id to tell.
//
// nvcc -r makes one object of several. It links their modules into a merged one, which comes first,
// and keeps the originals too. All of them ask to be registered, but only one copy of the code may
// go into a device link.
//
// The originals are the better copy, since they have PTX and every architecture that they were
// compiled for. The merged module is taken if it has more than they do: nvlink reads all of an
// archive, where the host linker takes only some members.
#include "base/file.h"
#include "input/cuda.h"

bool module_id_may_be_runtime(const char *id) {
  return strstr(id, "_cuda_device_runtime_") != NULL;
}

// libcudadevrt defines this variable, whose name is reserved, for the host and for the device. The
// host's is quicker to find, but a shared library may hide it.
static bool is_runtime(Module *module) {
  if (!module_id_may_be_runtime(module->id))
    return false;
  Name version = name_of("__CNPRT_VERSION_NUMBER__");
  Input *file = module->input;
  bool is_alone = file->kind == INPUT_OBJECT && file->cuda->modules.count == 1;
  return is_alone ? input_defines(file, version) : module_defines(module, version);
}

// nvcc makes the id of a source from a hash and the source's name. That of a merged module is only
// the path of the output.
static bool has_id_of_source(const Module *module) {
  enum { HASH_DIGITS = 8 };
  return *module->id && strspn(module->id + 1, "0123456789abcdef") == HASH_DIGITS;
}

// The constructor that nvcc -r writes for a merged module has a name of its own kind.
static bool has_merged_constructor(const Module *module) {
  const char *name = concat("__sti__cudaRegisterLocal_", module->id, NULL);
  Elf elf;
  Mapping mapping = input_map_elf(module->input, &elf);
  ElfSymbols table = elf_symbols(&elf, SHT_SYMTAB);
  bool is_found = false;
  FOR_EACH_SYMBOL (symbol, &table, 1)
    is_found |= symbol.binding == STB_LOCAL && strstr(symbol.name, name);
  file_unmap(mapping.file);
  return is_found;
}

static bool repeats_code_of(Module *merged, Module *other) {
  return other != merged && ANY(symbol, module_symbols(other),
                                symbol_is_strong(symbol) && module_defines(merged, symbol->name));
}

// A file that has been stripped has no local names, and then only the code shows it.
static bool is_merged(Module *module, Modules modules) {
  if (!module->has_fatbin || has_id_of_source(module))
    return false;
  return has_merged_constructor(module) || ANY(other, modules, repeats_code_of(module, other));
}

static void make_redundant(Module *module) {
  module->is_redundant = module->input->cuda->has_merged = true;
  module->symbols = (Symbols){0};
  module->ties = (Ties){0};
}

static bool adds_nothing(Module *merged, Modules modules) {
  NameSet defined = {0};
  FOR_EACH (other, FILTER(each, modules, each != merged))
    FOR_EACH (symbol, module_symbols(other))
      if (symbol_is_defined(symbol))
        name_set_add(&defined, symbol->name);
  bool is_covered = ALL(symbol, module_symbols(merged),
                        !symbol_is_defined(symbol) || name_set_has(&defined, symbol->name));
  free(defined.at);
  return is_covered;
}

static void choose_one_copy(Module *merged, Modules modules) {
  if (adds_nothing(merged, modules)) {
    make_redundant(merged);
    return;
  }
  FOR_EACH (other, modules)
    if (repeats_code_of(merged, other))
      make_redundant(other);
}

void modules_classify(Modules modules) {
  FOR_EACH (module, modules)
    module->is_runtime = is_runtime(module);
  if (modules.count < 2)
    return;
  FOR_EACH (module, modules) {
    bool can_be_read = !module->fatbin.has_unknown && !module->fatbin.damage;
    if (can_be_read && !module->is_redundant && is_merged(module, modules))
      choose_one_copy(module, modules);
  }
}

// nvcc -r makes one object of several. It links their modules into a merged one, which comes first,
// and keeps the originals too. All of them ask to be registered, but only one copy of the code may
// go into a device link.
//
// The originals are the better copy, since they have PTX and every architecture that they were
// compiled for. The merged module is taken if it has more than they do: nvlink reads all of an
// archive, where the host linker takes only some members.
#include "input/cuda.h"

// The id of a source starts with a hash and the length of its name. That of a merged module is the
// path of the output, with _ for each character that is neither a letter nor a digit.
static bool is_merged(const Module *module) {
  enum { HASH_DIGITS = 8 };
  const char *id = module->id;
  bool has_hash = *id && strspn(id + 1, "0123456789abcdef") == HASH_DIGITS;
  return text_ends(id, "_o") && !has_hash;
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

void modules_sort_out_merged(Modules modules) {
  FOR_EACH (merged, modules) {
    if (modules.count < 2 || merged->is_redundant || !is_merged(merged) ||
        merged->fatbin.has_unknown || merged->fatbin.damage)
      continue;
    if (adds_nothing(merged, modules)) {
      make_redundant(merged);
      continue;
    }
    FOR_EACH (other, modules)
      if (other != merged && ANY(symbol, module_symbols(other),
                                 symbol_is_strong(symbol) && module_defines(merged, symbol->name)))
        make_redundant(other);
  }
}

#include "device/variables.h"

#include "input/host_code.h"

static bool is_used_variable(const Module *module, const Symbol *symbol) {
  return symbol_is_defined(symbol) && symbol->flags & SYMBOL_WEAK &&
         !(symbol->flags & SYMBOL_FUNCTION) &&
         (symbol->flags & SYMBOL_USED || host_lists_reference(module->input, symbol->name));
}

// Device code does not mark its constants, but the host symbol of the same name lies in a read-only
// section. A static variable of a function has no such symbol.
static bool can_change(const Module *module, const Symbol *symbol) {
  return symbols_define(module->input->symbols, symbol->name)
             ? host_is_writable(module->input, symbol->name) &&
                   !text_starts(name_text(symbol->name), "_ZT")
             : symbol->flags & SYMBOL_BLANK;
}

SharedVariable variable_in_both(Modules first, Modules second) {
  if (!second.count)
    return (SharedVariable){0};
  NameMap users = {0};
  FOR_EACH (module, first)
    FOR_EACH (symbol, module_symbols(module))
      if (!name_map_get(&users, symbol->name) && is_used_variable(module, symbol))
        name_map_set(&users, symbol->name, module);
  if (!users.count)
    return (SharedVariable){0};
  SharedVariable found = {0};
  FOR_EACH (module, second)
    FOR_EACH (symbol, module_symbols(module))
      if (!found.first && name_map_get(&users, symbol->name) && is_used_variable(module, symbol) &&
          can_change(module, symbol))
        found = (SharedVariable){symbol->name, name_map_get(&users, symbol->name), module};
  free(users.at);
  return found;
}

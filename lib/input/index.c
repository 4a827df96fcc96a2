#include "input/index.h"

static int by_name(const void *a, const void *b) {
  const Symbol *first = *(const Symbol *const *)a, *second = *(const Symbol *const *)b;
  if (first->name != second->name)
    return first->name < second->name ? -1 : 1;
  int order = symbol_is_defined(second) - symbol_is_defined(first);
  return order ? order : (first > second) - (first < second);
}

const Symbol *index_find(SymbolIndex *index, Symbols symbols, Name name) {
  if (index->count != symbols.count) {
    free(index->at);
    *index = MAP(SymbolIndex, symbol, symbols, symbol);
    vec_sort(*index, by_name);
  }
  size_t at = LOWER_BOUND(symbol, *index, (*symbol)->name < name);
  return at < index->count && index->at[at]->name == name ? index->at[at] : NULL;
}

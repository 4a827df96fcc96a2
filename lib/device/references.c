// An entry is matched by its text up to the first *. With the definitions in the order of their
// names, those that start with that text lie side by side.
#include "device/references.h"

#include "input/host_code.h"

static int by_name(const void *a, const void *b) {
  const Match *first = a, *second = b;
  Name ours = first->symbol->name, theirs = second->symbol->name;
  return ours != theirs ? strcmp(name_text(ours), name_text(theirs))
                        : (first->module > second->module) - (first->module < second->module);
}

static int by_entry(const void *a, const void *b) {
  const HostReference *first = a, *second = b;
  int order = strcmp(name_text(first->entry), name_text(second->entry));
  return order ? order : strcmp(name_text(first->section), name_text(second->section));
}

// A module has each symbol once for each architecture, and the first will do.
static Matches list_definitions(Modules modules) {
  Matches definitions = {0};
  NameMap listers = {0};
  for (size_t i = 0; i < modules.count; i++) {
    FOR_EACH (symbol, module_symbols(modules.at[i])) {
      bool is_entity = symbol->flags & SYMBOL_KERNEL || !(symbol->flags & SYMBOL_FUNCTION);
      if (!is_entity || !symbol_is_defined(symbol) ||
          name_map_get(&listers, symbol->name) == modules.at[i])
        continue;
      name_map_set(&listers, symbol->name, modules.at[i]);
      vec_push(&definitions, (Match){.symbol = symbol, .module = i});
    }
  }
  free(listers.at);
  vec_sort(definitions, by_name);
  return definitions;
}

static void add_matches(Matches *matches, Matches definitions, HostReference reference) {
  const char *entry = name_text(reference.entry);
  size_t fixed = strcspn(entry, "*"), length = fixed + !entry[fixed];
  size_t low =
      LOWER_BOUND(each, definitions, strncmp(name_text(each->symbol->name), entry, length) < 0);
  for (; low < definitions.count; low++) {
    Match match = definitions.at[low];
    if (strncmp(name_text(match.symbol->name), entry, length) != 0)
      break;
    match.reference = reference;
    vec_push(matches, match);
  }
}

Matches references_match(Modules modules) {
  HostReferences references = {0};
  FOR_EACH (module, modules)
    vec_append(&references, host_references(module->input));
  vec_sort(references, by_entry);
  Matches definitions = list_definitions(modules), matches = {0};
  for (size_t i = 0; i < references.count; i++)
    if (!i || by_entry(&references.at[i - 1], &references.at[i]))
      add_matches(&matches, definitions, references.at[i]);
  free(references.at);
  free(definitions.at);
  return matches;
}

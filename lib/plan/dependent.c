#include "plan/dependent.h"

#include "base/file.h"
#include "toolkit/family.h"

// lld tries libNAME in the search folders, then NAME in them, and then NAME as a path.
static Item *find_item(const Sources *sources, const char *name, State state) {
  FOR_EACH (spelling, STRINGS(name, concat(":", name, NULL))) {
    if (!sources_find_library(sources, spelling, state.is_static))
      continue;
    Item *item = item_file(spelling, state);
    item->kind = ITEM_LIBRARY;
    return item;
  }
  return file_is_regular(name) ? item_file(name, state) : NULL;
}

// lld would fail on the request itself, even once a repair has found the library.
static Item *stand_in_for_request(Line *line, const char *name, State state) {
  vec_push(&line->items, item_option(STRINGS("--no-dependent-libraries")));
  vec_last(line->items)->added = true;
  Item *item = item_file(name, state);
  item->kind = ITEM_LIBRARY;
  return item;
}

bool dependent_libraries_add(Line *line, const Resolution *resolution, Table *named) {
  size_t count = line->items.count;
  State state = line->last_state;
  state.group = state.lib = 0;
  FOR_EACH (object, resolution->objects) {
    FOR_EACH (name, object->dependent_libraries) {
      if (!table_add(named, name))
        continue;
      Item *item = find_item(&resolution->sources, name, state);
      if (!item && family_of_library(name))
        item = stand_in_for_request(line, name, state);
      if (item)
        vec_push(&line->items, item);
    }
  }
  return line->items.count > count;
}

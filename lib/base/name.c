#include "base/name.h"

#include "base/hash.h"

typedef struct {
  UT_hash_handle hh;
  Name name;
  char text[];
} Entry;

static Entry *by_text;
static VEC(const Entry *) by_number;

Name name_of_bytes(Bytes text) {
  if (!text.data)
    text = bytes_of_string("");
  unsigned hash, length = (unsigned)text.size;
  Entry *entry;
  HASH_VALUE(text.data, length, hash);
  HASH_FIND_BYHASHVALUE(hh, by_text, text.data, length, hash, entry);
  if (entry)
    return entry->name;
  entry = xcalloc(1, sizeof *entry + text.size + 1);
  memcpy(entry->text, text.data, text.size);
  entry->name = (Name)by_number.count;
  HASH_ADD_KEYPTR_BYHASHVALUE(hh, by_text, entry->text, length, hash, entry);
  vec_push(&by_number, entry);
  return entry->name;
}

Name name_of(const char *text) {
  return name_of_bytes(bytes_of_string(text));
}

Name name_find(const char *text) {
  Entry *entry;
  HASH_FIND(hh, by_text, text, (unsigned)strlen(text), entry);
  return entry ? entry->name : NO_NAME;
}

const char *name_text(Name name) {
  return by_number.at[name]->text;
}

size_t name_count(void) {
  return by_number.count;
}

bool names_add_once(Names *names, Name name) {
  bool is_new = !vec_contains(*names, name);
  if (is_new)
    vec_push(names, name);
  return is_new;
}

bool names_insert(Names *names, Name name) {
  size_t place = LOWER_BOUND(each, *names, *each < name);
  bool is_new = place == names->count || names->at[place] != name;
  if (is_new)
    vec_insert(names, place, name);
  return is_new;
}

bool names_include(Names sorted, Name name) {
  size_t place = LOWER_BOUND(each, sorted, *each < name);
  return place < sorted.count && sorted.at[place] == name;
}

Names names_distinct(Names names) {
  NameSet seen = {0};
  Names distinct = FILTER(name, names, name_set_add(&seen, name));
  free(seen.at);
  return distinct;
}

bool name_set_add(NameSet *set, Name name) {
  while (set->count <= name)
    vec_push(set, false);
  bool is_new = !set->at[name];
  set->at[name] = true;
  return is_new;
}

bool name_set_has(const NameSet *set, Name name) {
  return name < set->count && set->at[name];
}

void *name_map_get(const NameMap *map, Name name) {
  return name < map->count ? map->at[name] : NULL;
}

void name_map_set(NameMap *map, Name name, void *value) {
  while (map->count <= name)
    vec_push(map, NULL);
  map->at[name] = value;
}

void *name_map_obtain(NameMap *map, Name name, size_t size) {
  if (!name_map_get(map, name))
    name_map_set(map, name, xcalloc(1, size));
  return name_map_get(map, name);
}

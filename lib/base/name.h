// Symbol names, each stored once and known by a small number, so that tables of names are arrays.
#pragma once

#include "base/bytes.h"

typedef uint32_t Name;
typedef VEC(Name) Names;
#define NO_NAME UINT32_MAX

Name name_of(const char *text);
Name name_of_bytes(Bytes text);
// The same, but NO_NAME for a text that is no name yet.
Name name_find(const char *text);
const char *name_text(Name name);
// Every name so far is below this.
size_t name_count(void);

// False if the name was there already.
bool names_add_once(Names *names, Name name);
// The same for a list that is kept in rising order, which is quicker.
bool names_insert(Names *names, Name name);
bool names_include(Names sorted, Name name);
// The first of each, in their order.
Names names_distinct(Names names);

// A flag for each name. `name_set_add` returns false if the name was there already.
typedef VEC(bool) NameSet;
bool name_set_add(NameSet *set, Name name);
bool name_set_has(const NameSet *set, Name name);

// A pointer for each name, NULL until it is set.
typedef VEC(void *) NameMap;
void *name_map_get(const NameMap *map, Name name);
// The name's value, which is first made as `size` zeroed bytes if there is none.
void *name_map_obtain(NameMap *map, Name name, size_t size);
void name_map_set(NameMap *map, Name name, void *value);

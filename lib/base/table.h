// A hash table whose keys are texts, such as paths. For the names of symbols, see name.h.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// An empty one is all zeros. It keeps a copy of each key.
typedef struct {
  struct TableEntry *entries;
} Table;

// NULL for a key that it lacks.
void *table_get(const Table *table, const char *key);
void table_set(Table *table, const char *key, const void *value);
// The key's value, which is first made as `size` zeroed bytes if there is none.
void *table_obtain(Table *table, const char *key, size_t size);

// For a table that is only a set of keys. `table_add` returns false if the key was there already.
bool table_add(Table *table, const char *key);
bool table_has(const Table *table, const char *key);

// Frees the keys, and not the values.
void table_free(Table *table);

#include "base/table.h"

#include "base/hash.h"

typedef struct TableEntry {
  UT_hash_handle hh;
  void *value;
  char key[];
} TableEntry;

static TableEntry *find_entry(const Table *table, const char *key) {
  TableEntry *entry;
  HASH_FIND(hh, table->entries, key, (unsigned)strlen(key), entry);
  return entry;
}

static TableEntry *add_entry(Table *table, const char *key) {
  size_t length = strlen(key);
  TableEntry *entry = xcalloc(1, sizeof *entry + length + 1);
  memcpy(entry->key, key, length + 1);
  HASH_ADD_KEYPTR(hh, table->entries, entry->key, (unsigned)length, entry);
  return entry;
}

void *table_get(const Table *table, const char *key) {
  const TableEntry *entry = find_entry(table, key);
  return entry ? entry->value : NULL;
}

void table_set(Table *table, const char *key, const void *value) {
  TableEntry *entry = find_entry(table, key);
  if (!entry)
    entry = add_entry(table, key);
  entry->value = (void *)value;
}

void *table_obtain(Table *table, const char *key, size_t size) {
  void *value = table_get(table, key);
  if (!value) {
    value = xcalloc(1, size);
    table_set(table, key, value);
  }
  return value;
}

bool table_add(Table *table, const char *key) {
  if (table_has(table, key))
    return false;
  add_entry(table, key);
  return true;
}

bool table_has(const Table *table, const char *key) {
  return find_entry(table, key) != NULL;
}

void table_free(Table *table) {
  TableEntry *entry = table->entries;
  HASH_CLEAR(hh, table->entries);
  while (entry) {
    TableEntry *next = entry->hh.next;
    free(entry);
    entry = next;
  }
}

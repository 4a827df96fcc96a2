// Symbol names, each stored once and known by a small number, so that tables of names are arrays.
#pragma once

#include "base/bytes.h"

typedef uint32_t Name;
typedef VEC(Name) Names;
#define NO_NAME UINT32_MAX

Name name_of(const char *text);
Name name_of_bytes(Bytes text);
const char *name_text(Name name);
// Every name so far is below this.
size_t name_count(void);

// False if the name was there already.
bool names_add_once(Names *names, Name name);

// A pointer for each name, NULL until it is set.
typedef VEC(void *) NameMap;
void *name_map_get(const NameMap *map, Name name);
void name_map_set(NameMap *map, Name name, void *value);

typedef enum {
  SYMBOL_DEFINED = 1,
  SYMBOL_WEAK = 2,
  SYMBOL_COMMON = 4,
  SYMBOL_HIDDEN = 8,
  SYMBOL_FUNCTION = 16,
  SYMBOL_KERNEL = 32, // in device code
  // In a shared library: a reference to a named version, or a definition that only such a
  // reference can reach.
  SYMBOL_VERSIONED = 64,
} SymbolFlag;

typedef struct {
  Name name;
  unsigned flags;
} Symbol;

typedef VEC(Symbol) Symbols;

static inline bool symbol_is_defined(const Symbol *symbol) {
  return symbol->flags & SYMBOL_DEFINED;
}

// A reference that something must satisfy.
static inline bool symbol_is_needed(const Symbol *symbol) {
  return !(symbol->flags & (SYMBOL_DEFINED | SYMBOL_WEAK));
}

const Symbol *symbols_find(Symbols symbols, Name name);
bool symbols_define(Symbols symbols, Name name);

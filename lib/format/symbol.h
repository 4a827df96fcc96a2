// A name that code defines or needs, in the same terms for every format.
#pragma once

#include "base/name.h"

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
  // Of a weak variable in device code: the code uses it; it has room but no initial value.
  SYMBOL_USED = 128,
  SYMBOL_BLANK = 256,
  // Of a variable in machine code: it is __shared__; it is __managed__.
  SYMBOL_SHARED = 512,
  SYMBOL_MANAGED = 1024,
  SYMBOL_ONLY_EXITS = 2048, // of a host function; see `host_may_be_device_stub`
  SYMBOL_PROTECTED = 4096,  // it is exported, but its own file never takes another's in its place
} SymbolFlag;

typedef struct {
  Name name;
  unsigned flags;
} Symbol;

typedef VEC(Symbol) Symbols;

static inline bool symbol_is_defined(const Symbol *symbol) {
  return symbol->flags & SYMBOL_DEFINED;
}

// A definition of which there may be only one.
static inline bool symbol_is_strong(const Symbol *symbol) {
  return (symbol->flags & (SYMBOL_DEFINED | SYMBOL_WEAK)) == SYMBOL_DEFINED;
}

// Whether another file's definition of the name can take this one's place, once both are loaded.
static inline bool symbol_can_be_displaced(const Symbol *symbol) {
  return !(symbol->flags & (SYMBOL_HIDDEN | SYMBOL_PROTECTED));
}

// A reference that something must satisfy.
static inline bool symbol_is_needed(const Symbol *symbol) {
  return !(symbol->flags & (SYMBOL_DEFINED | SYMBOL_WEAK));
}

static inline const Symbol *symbols_find(Symbols symbols, Name name) {
  return FIND(symbol, symbols, symbol->name == name);
}

static inline bool symbols_define(Symbols symbols, Name name) {
  return ANY(symbol, symbols, symbol->name == name && symbol_is_defined(symbol));
}

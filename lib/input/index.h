// Finds a name in a list of symbols that may be long, and may be asked often.
#pragma once

#include "format/symbol.h"

// Made on first use, and again if the list has grown.
typedef VEC(const Symbol *) SymbolIndex;

// The first definition of the name, or else the first reference to it, or NULL.
const Symbol *index_find(SymbolIndex *index, Symbols symbols, Name name);

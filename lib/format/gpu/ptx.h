// Reads the names in PTX.
#pragma once

#include "format/symbol.h"

// Appends the external names that it defines and needs.
void ptx_read_symbols(Bytes ptx, Symbols *symbols);
// For each function and variable that it declares, the Names of those that its definition mentions.
NameMap ptx_read_uses(Bytes ptx);

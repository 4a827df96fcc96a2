// Reads the names in PTX.
#pragma once

#include "format/gpu/ties.h"

// Appends the external names that it defines and needs.
void ptx_read_symbols(Bytes ptx, Symbols *symbols);
// For each function and variable that it declares, the Names of those that its definition mentions.
NameMap ptx_read_uses(Bytes ptx);
// Appends the external names too, but reads every instruction, to mark just the variables that are
// used and to add what else ties the code to that of other modules.
void ptx_read_ties(Bytes ptx, Arch arch, Symbols *symbols, Ties *ties);
// Adds its size of __constant__ data, and a guess at that of its instructions.
void ptx_read_sizes(Bytes ptx, Ties *ties);

// Reads the names in PTX.
#pragma once

#include "format/gpu/ties.h"

typedef struct {
  Bytes name;     // nothing if the line declares none
  unsigned flags; // a Symbol's
} PtxDeclaration;

// A weak variable counts as used if its name is in the text that comes `later`.
PtxDeclaration ptx_read_declaration(const char *line, Bytes later);
// Whether the line declares a name that other modules can see.
bool ptx_is_external(const char *line);

// Appends the external names that it defines and needs.
void ptx_read_symbols(Bytes ptx, Symbols *symbols);
// For each function and variable that it declares, the Names of those that its definition mentions.
NameMap ptx_read_uses(Bytes ptx);
// Adds its size of __constant__ data, and a guess at that of its instructions.
void ptx_read_sizes(Bytes ptx, Ties *ties);

// ptx_scan.c: reads every instruction, to mark just the variables that are used and to find what
// else ties the code to that of other modules. This step changes nothing shared.
typedef struct PtxScan PtxScan;
PtxScan *ptx_scan(Bytes ptx);
// Appends the external names, adds the ties, and frees the scan.
void ptx_scan_deliver(PtxScan *scan, Arch arch, Symbols *symbols, Ties *ties);

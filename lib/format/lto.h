// Reads the symbols of host objects that were compiled with -flto.
#pragma once

#include "format/elf.h"
#include "format/symbol.h"

// Appends the symbols of gcc's IR. False if the object has none.
bool lto_read_gcc(const Elf *elf, Symbols *symbols);

bool lto_is_bitcode(Bytes bytes);
// False if the bitcode has no table.
bool lto_read_bitcode(Bytes bytes, Symbols *symbols);
// The major version of the LLVM that wrote it, or 0.
unsigned lto_bitcode_version(Bytes bytes);

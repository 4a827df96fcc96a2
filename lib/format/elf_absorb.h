// Makes a compiled object a part of the one that is being written, as `ld -r` would.
#pragma once

#include "format/elf_writer.h"

// These are for small objects with no common symbols. Each returns false if it is given no object
// for the CPU.

// Its global symbols are matched by name with those that the writer has.
bool writer_absorb(Writer *writer, Bytes object);
// Only its references are. Its definitions become local, and the sections whose names match one of
// the patterns become plain data, so that nothing outside can tell that it is there.
bool writer_absorb_privately(Writer *writer, Bytes object, const char *patterns);

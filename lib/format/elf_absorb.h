// Makes a compiled object a part of the one that is being written, as `ld -r` would.
#pragma once

#include "format/elf_writer.h"

// This is for cudald's own start-up code, which has no section groups or common symbols. Its global
// symbols are matched by name with those that the writer has. False if it is no object for the CPU.
bool writer_absorb(Writer *writer, Bytes object);

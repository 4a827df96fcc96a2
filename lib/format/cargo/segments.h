// Rewrites a program or a shared library whose fatbins have shrunk. No address changes but theirs.
#pragma once

#include "format/cargo/parts.h"

typedef struct {
  Rope bytes;           // none if there is an obstacle
  const char *obstacle; // or NULL
  uint64_t zeroed;      // bytes that have been freed, and could only be filled with zeros
} Rewritten;

Rewritten linked_rewrite(const Hold *hold);
// Whether a segment puts the section's bytes at its address.
bool section_is_loaded(const Elf *elf, ElfSection section);

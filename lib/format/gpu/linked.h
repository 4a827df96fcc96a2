// Finds the fatbins of a program or a shared library.
#pragma once

#include "format/elf.h"
#include "format/gpu/fatbin.h"

typedef struct {
  Fatbins programs, images, modules; // as in cuda_elf.c; each offset is from the start of the file
  const char *damage;                // why they cannot all be read, or NULL
} LinkedFatbins;

LinkedFatbins linked_fatbins(const Elf *elf);

// These serve an object too. The list ends with the first fatbin that is damaged.
bool section_holds_fatbins(const char *name);
Fatbins section_fatbins(ElfSection section);

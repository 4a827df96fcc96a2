// The architecture of a GPU.
#pragma once

#include "base/text.h"

// sm_90a is {90, 'a'}.
typedef struct {
  unsigned number;
  char suffix;
} Arch;

typedef VEC(Arch) Archs;

static inline bool arch_equal(Arch a, Arch b) {
  return a.number == b.number && a.suffix == b.suffix;
}

// "90a".
const char *arch_digits(Arch arch);
// "sm_90a".
const char *arch_name(Arch arch);
Strings archs_names(Archs archs);
// The option that has nvcc make machine code for it.
const char *arch_option(Arch arch);
// Reads "sm_90a" or "90a".
bool arch_parse(const char *text, Arch *arch);
// Keeps the list in rising order and free of repeats.
void archs_add(Archs *archs, Arch arch);

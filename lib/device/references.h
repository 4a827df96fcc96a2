// Which modules' kernels and variables the host code of a device link's modules may name.
#pragma once

#include "input/cuda.h"

typedef struct {
  HostReference reference;
  const Symbol *symbol;
  size_t module; // the place of the one that defines it
} Match;

typedef VEC(Match) Matches;

// In the order of the entries' texts. There may be more than nvlink would find, and never fewer.
Matches references_match(Modules modules);

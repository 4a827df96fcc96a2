// nvlink keeps the kernels and variables that its inputs' host code lists. In a split link, each
// nvlink must also get those entries of the other modules' lists that are about its own.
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

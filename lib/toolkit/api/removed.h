// What NVIDIA has taken out of the toolkit, and what to use in its place.
#pragma once

#include "format/gpu/code.h"

typedef struct {
  const char *symbols;   // shell patterns
  const char *libraries; // shell patterns, for what follows -l
  Release release;       // the first without it
  const char *advice;
} Removal;

// Each gives NULL for a name that was never removed.
const Removal *removal_of_symbol(const char *name);
const Removal *removal_of_library(const char *name);

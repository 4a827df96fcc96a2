// What NVIDIA has taken out of the toolkit, and what to use in its place.
#pragma once

#include "format/gpu/code.h"

typedef struct {
  const char *symbols;   // shell patterns
  const char *libraries; // shell patterns, for what follows -l
  Release release;       // the first without it: of CUDA, or of a library that is released apart
  const char *advice;
} Removal;

// Each gives NULL for a name that was never removed.
const Removal *removal_of_symbol(const char *name);
const Removal *removal_of_library(const char *name);

typedef struct {
  const char *headers; // shell patterns
  const char *fate, *fix;
} LostHeader;

const LostHeader *removal_of_header(const char *name);

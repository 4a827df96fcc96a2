// What a wheel has pip install beside it: the Requires-Dist lines of its METADATA.
#pragma once

#include "format/gpu/code.h"

typedef struct {
  const char *name; // in lower case, with - for any of - _ and .
  const char *text; // as written, less its extras and its condition
  Strings extras;
  Release lowest;   // the first two numbers of the lowest version that it allows, or 0
  bool is_pinned;   // it allows no other first two numbers
  bool is_optional; // it is installed only with one of the wheel's own extras
} Requirement;

typedef VEC(Requirement) Requirements;

// Leaves out those that are for another system than Linux.
Requirements metadata_requirements(const char *text);

// Files that are named as a linker's inputs, and are something else.
#pragma once

#include "base/bytes.h"

typedef struct {
  const char *what; // "an object for Windows"
  const char *fix;
} Impostor;

// NULL if it is none that is known.
const Impostor *impostor_of(Bytes file);

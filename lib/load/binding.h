// Whether the loaded libraries have the names and versions that are asked of them.
#pragma once

#include "load/loader.h"

typedef struct {
  const Loaded *user;
  const char *name;
  const char *version; // or NULL
  // The library that should have it, or NULL if none is loaded.
  const Loaded *library;
} Want;

typedef VEC(Want) Wants;

typedef struct {
  Wants versions; // that a library lacks; the name of each is the version
  Wants names;    // that nothing defines, of those that are NVIDIA's or look as if they were
} Unmet;

Unmet binding_check(const Load *load);

// Whether the loaded libraries have the names and versions that are asked of them.
#pragma once

#include "load/loader.h"

typedef struct {
  const Loaded *user;
  const char *name;
  const char *version; // or NULL
  // The library that should have it, or NULL if none is loaded or it is not known which.
  const Loaded *library;
  size_t index; // of the symbol
  bool is_lazy; // it is a function that is looked up only at its first call
} Want;

typedef VEC(Want) Wants;

typedef struct {
  Wants versions; // that a library lacks; the name of each is the version
  Wants absent;   // for versions of a library that nothing loads; the name is the library's
  Wants names;    // that nothing defines, and whose library is not known to be missing
} Unmet;

// Unless `follows_all` is set, only names that are NVIDIA's or look so are followed. Python's own
// never are. It must be the same for all loads that share what is known.
Unmet binding_check(const Load *load, bool follows_all);
// Whether a file defines, or leaves undefined, a dynamic symbol that matches one of the patterns.
bool binding_offers(const Input *file, const char *patterns);
bool binding_asks_for(const Input *file, const char *patterns);

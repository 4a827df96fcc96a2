// Where in a wheel the output of a link will lie, as far as the build has written that down.
#pragma once

#include "base/text.h"

typedef struct {
  bool is_known;
  bool is_script; // it goes into the environment's bin
  size_t depth;   // otherwise, the number of folders between the site and it
} Placement;

Placement placement_of(const char *output);
// Whether it is made in the very folder that setuptools packs.
bool output_is_packed(const char *output);

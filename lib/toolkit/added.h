// When NVIDIA's functions came, and which GPU driver a release needs.
#pragma once

#include "format/gpu/code.h"

// The release that brought the function, or 0 if it is old or unknown.
Release release_that_added(const char *name);
// Whether CUDA 13 has kept the function's name and changed its parameters.
bool symbol_changed_in_13(const char *name);
// The first series of drivers, such as 580, that supports the release in full. 0 if it is unknown.
unsigned release_driver(Release release);

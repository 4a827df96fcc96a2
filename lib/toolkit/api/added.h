// When NVIDIA's functions came.
#pragma once

#include "format/gpu/code.h"

// The release that brought the function, or 0 if it is old or unknown.
Release release_that_added(const char *name);
// Whether two major versions of the runtime give a function of this name other parameters.
bool symbol_differs_between(const char *name, unsigned major, unsigned other);

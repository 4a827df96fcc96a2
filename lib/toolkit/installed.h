// What can be learnt of NVIDIA's libraries from the files that are installed.
#pragma once

#include "toolkit/library.h"

#define DRIVER_LIBRARY "libcuda.so.1"

// The libraries that a shared library opens by itself, with dlopen.
Strings library_parts(Input *shared);
// Whether a shared library is for linking only, and fails every call.
bool library_is_stub(const Input *shared);
// The family's libraries in every toolkit on the machine, and in the environments. `setting` is
// toolkit=DIR, or NULL.
Libraries libraries_everywhere(const char *setting, const Family *family);

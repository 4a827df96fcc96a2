// The objects that put a linked image into the output and register it at start-up.
#pragma once

#include "input/cuda.h"

// `pulled` holds, by wrapper, the modules that must be drawn from their archives.
void registration_write(const char *path, Modules modules, const NameMap *pulled, Bytes image);
// The code, which is the same for every link.
Bytes registration_routine(void);

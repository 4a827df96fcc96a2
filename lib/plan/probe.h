// autoconf, CMake and Meson build small test programs, or probes, to ask questions of the system.
#pragma once

#include <stdbool.h>

// Whether a source or an output has one of the names, or lies in one of the folders, that they use.
bool path_is_probes(const char *path);

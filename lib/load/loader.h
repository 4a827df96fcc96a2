// What the dynamic loader would do with a program or a shared library. Nothing is run.
#pragma once

#include "load/load.h"

void loader_start(Load *load);
// As dlopen does, when `opener` calls it.
Loaded *loader_open(Load *load, const Loaded *opener, const char *name);
// Opens what NVIDIA's libraries and cudald's lazy stubs would open by themselves.
void loader_open_parts(Load *load);
// The library that has been asked for under this name, or NULL.
Loaded *loader_find(const Load *load, const char *name);
bool loader_has_file(const Load *load, const KnownFile *file);
void loader_free(Load *load);
// "LD_LIBRARY_PATH", "the loader's cache".
const char *route_describe(Route route);

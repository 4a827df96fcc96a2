// Where the dynamic loader looks for one library.
#pragma once

#include "load/load.h"

// Keeps in `need` what holds for other loads too.
Found search_library(const Load *load, const Loaded *needer, Need *need);
// With ROUTE_NONE, as the loader would not find it.
Found search_spares(const Load *load, const char *name);
// The folders of a file's run path, with $ORIGIN and its like filled in.
Strings search_run_paths(const Load *load, const Loaded *file);

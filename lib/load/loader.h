// Where the dynamic loader finds libraries.
#pragma once

#include "input/input.h"

// The folders that the loader searches for a program with no run path.
Strings loader_folders(void);
// The folders that a run path stands for, in a file that lies at `path`.
Strings loader_expand(Strings run_paths, const char *path);
// The file that the loader takes for one of a shared library's DT_NEEDED names, with no help from
// the program or the environment. NULL if it finds none.
Input *loader_find(const Input *shared, const char *needed);

// The libraries that some shared libraries bring along, at any depth.
typedef struct {
  NameMap definers;
  Strings absent; // the DT_NEEDED names that could not be found
} Dependencies;

// `folders` are the program's own. The libraries in `known` are found wherever they lie.
Dependencies loader_dependencies(Inputs shared, Strings folders, Inputs known);

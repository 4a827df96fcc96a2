// Which toolkit a link uses.
#pragma once

#include "base/message.h"
#include "toolkit/toolkit.h"

typedef struct {
  const char *setting;       // toolkit=DIR, or NULL
  const char *compiled_with; // the build's nvcc or its toolkit's folder, or NULL
  Strings search_folders;    // from -L
  Release objects;           // the newest release among them
  unsigned runtime_major;    // that shared inputs need, or 0
  unsigned named_runtime;    // the major version of the runtime that the line itself has, or 0
  bool needs_tools;
  bool lists_all; // go on looking once the choice is made
} ToolkitRequirements;

typedef struct {
  Toolkit *chosen; // NULL if there is none
  VEC(Toolkit *) found;
  Strings tried;    // the places that held none
  Strings misnamed; // those of them that a setting or a variable has named
} Discovery;

// The setting is taken as it is. Then come the build's own toolkit, one that a variable names, one
// that a -L points into, and the first of the others that suits the inputs.
Discovery toolkit_discover(const ToolkitRequirements *required);
// NULL if it has none that can be found.
Toolkit *toolkit_of_nvcc(const char *nvcc);
// Whether the setting or a variable such as CUDA_HOME decides.
bool toolkit_is_named(const char *setting);
// Says that there is none, and where it was looked for.
Message *discovery_failure(const Discovery *discovery);

// The runtimes of other compilers, which their drivers add to a link and no other driver does.
#pragma once

#include <stdbool.h>

typedef struct {
  const char *symbols; // shell patterns
  const char *title;
  const char *library; // what follows -l, if to add that is all that the driver does; or NULL
  const char *fix;
  bool is_nvidias;
} ForeignRuntime;

// NULL for any other name.
const ForeignRuntime *foreign_runtime_of(const char *symbol);

// The errors by which NVIDIA's libraries say that they cannot serve.
#pragma once

#include "base/text.h"

typedef struct {
  const char *library; // what follows -l
  int no_library, no_function;
  const char *without_status; // shell patterns for the functions that return something else
} Statuses;

// NULL for a library whose errors are not known, or that must be there from the start.
const Statuses *statuses_of(const char *library);
Strings libraries_with_statuses(void);

// An inline or template variable is defined, weakly, in each module that names it. One device link
// makes one variable of these. Two device links make two, and a write to one is lost to the other.
#pragma once

#include "input/cuda.h"

typedef struct {
  Name name;
  const Module *first, *second; // NULL if there is no such variable
} SharedVariable;

// A variable that can change, and that a module in each of the lists uses.
SharedVariable variable_in_both(Modules first, Modules second);

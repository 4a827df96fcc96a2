// What ties a module's machine code to that of other modules, beyond the names that it needs.
#pragma once

#include "format/gpu/arch.h"
#include "format/symbol.h"

// One definition of a weak function or variable. Two with the same digest are alike.
typedef struct {
  Name name;
  unsigned arch;
  uint64_t digest;
} WeakBody;

typedef VEC(WeakBody) WeakBodies;

typedef struct {
  bool uses_pointers; // it takes a function's address, or calls through one
  // Bytes of instructions, of initial values and of __constant__ data, in the cubin that has most.
  uint64_t instructions, data, constants;
  WeakBodies bodies;
} Ties;

// Adds what one cubin shows.
void ties_read(Ties *ties, Bytes cubin, Arch arch);

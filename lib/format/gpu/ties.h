// What ties a module's code to that of other modules, beyond the names that it needs.
#pragma once

#include "format/gpu/arch.h"
#include "format/symbol.h"

// One definition of a weak function or variable. Two with the same digest are alike.
typedef struct {
  Name name;
  uint64_t digest; // which covers the architecture too
  uint64_t size;   // of a variable in machine code; otherwise 0
} WeakBody;

typedef VEC(WeakBody) WeakBodies;

typedef struct {
  bool uses_pointers; // it takes a function's address, or calls through one
  // Bytes of instructions, of initial values and of __constant__ data, in the cubin that has most.
  uint64_t instructions, data, constants;
  WeakBodies bodies;
  bool has_unread; // some code would not unpack, and may have any ties
} Ties;

// Adds what one cubin shows.
void ties_read(Ties *ties, Bytes cubin, Arch arch);
void ties_add_body(Ties *ties, Name name, Arch arch, uint64_t digest, uint64_t size);

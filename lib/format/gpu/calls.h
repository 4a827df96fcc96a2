// What the functions of a cubin call, and which __shared__ variables they use.
#pragma once

#include "base/name.h"

typedef enum {
  FACT_FUNCTION,      // `subject` is defined here
  FACT_CALL,          // it calls `object`
  FACT_INDIRECT_CALL, // it calls through a pointer
  FACT_SHARED_USE,    // it uses the variable `object`
  FACT_SHARED_SIZE,   // `subject` is such a variable, of `size` bytes
} CallFactKind;

typedef struct {
  CallFactKind kind;
  Name subject, object;
  uint64_t size;
} CallFact;

typedef VEC(CallFact) CallFacts;

CallFacts calls_read(Bytes cubin);

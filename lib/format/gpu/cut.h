// Takes entries out of the fatbins of a host object.
#pragma once

#include "base/bytes.h"

// Each is an offset in the object.
typedef struct {
  uint64_t fatbin, start, end;
} Cut;

typedef VEC(Cut) Cuts;

// Whether all that points into the sections can be moved. Both functions sort the cuts.
bool cuts_are_safe(Cuts cuts, Bytes object);
// Changes the object in place, and keeps its size. A section that it cannot shorten safely stays
// as it is.
void cuts_apply(Cuts cuts, uint8_t *object, size_t size);

// The bytes of a file that is yet to be written, as pieces that lie elsewhere. Most are parts of
// the mapped file that it is made from, so a large file is changed without a copy in memory.
#pragma once

#include "base/bytes.h"

#include <stdio.h>

// A piece with no `data` stands for that many zeros.
typedef VEC(Bytes) Rope;

// Puts `with` in the place of `size` bytes.
typedef struct {
  uint64_t offset, size;
  Rope with;
} Splice;

typedef VEC(Splice) Splices;

Rope rope_of(Bytes bytes);
Rope rope_of_copy(const void *data, size_t size);
uint64_t rope_size(Rope rope);
void rope_write(Rope rope, FILE *file);
// In memory that the caller frees.
Bytes rope_flatten(Rope rope);

// Adds a splice that overwrites a part of the same size with a copy of `data`.
void splices_patch(Splices *splices, uint64_t offset, const void *data, size_t size);
// Sorts the splices. If two overlap, or one does not lie in `bytes`, the result has no pieces.
Rope splices_apply(Splices splices, Bytes bytes);

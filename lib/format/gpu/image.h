// Reads the image that a device link has made.
#pragma once

#include "base/text.h"
#include "format/gpu/code.h"

// As much of a linked cubin as it takes to tell whether two were made from the same code.
typedef struct {
  Arch arch;
  bool is_readable;
  uint64_t digest; // of the instructions, the variables, and how kernels may be launched
  Names entities;  // its kernels and variables, in rising order
  // From the note in which nvlink describes its own run. Cubins of CUDA 12 have one only from
  // sm_100 on, and then the release is 0.
  Release nvlink_release;
  Strings nvlink_options;
} LinkedCubin;

typedef VEC(LinkedCubin) LinkedCubins;

LinkedCubin image_read_cubin(Bytes image, const Code *code);
LinkedCubins image_read(Bytes image);
bool cubin_has_entity(const LinkedCubin *cubin, Name name);
// Whether `cubin` has every kernel and variable that `other` has.
bool cubin_includes(const LinkedCubin *cubin, const LinkedCubin *other);

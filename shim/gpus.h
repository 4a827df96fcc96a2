// Asks this machine's driver, if it has one, about itself and its GPUs.
#pragma once

#include "format/gpu/code.h"

typedef struct {
  const char *name;
  Arch arch;
} Gpu;

typedef struct {
  Release driver; // the CUDA release that it serves, or 0 if there is none
  VEC(Gpu) gpus;
  const char *path;    // of the library that was loaded, or NULL
  const char *failure; // what the loader has said, if it loaded none
  int error;           // with which the driver has refused to start, or 0
} LocalGpus;

LocalGpus gpus_ask(void);

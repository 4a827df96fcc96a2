// What is asked of a file, and the answer.
#pragma once

#include "base/message.h"
#include "inspect/support.h"
#include "load/loader.h"

// What a file is judged by.
typedef struct {
  Archs gpus;
  Release driver;      // the CUDA release that the driver serves; 0 for a GPU that is elsewhere
  const char *toolkit; // the setting, or NULL
  WarningSet allowed;
} Destination;

// One of NVIDIA's libraries, or another that has GPU code.
typedef struct {
  const char *name;
  Route route;
  const Input *file, *needer; // the first is NULL for ROUTE_NONE
  const Inventory *inventory; // NULL unless the loader would find it
} Dependency;

typedef struct {
  const char *path;
  const char *error; // why it cannot be read, or NULL. If set, the rest is not.
  const char *kind;  // "program", "shared library", "object" or "archive"
  const Inventory *inventory;
  VEC(Dependency) dependencies;

  // These take in the dependencies.
  bool has_kernels;
  Archs native, compiled; // the GPUs with each kind of support
  bool serves_future;
  Release driver, ptx_driver; // the release that a driver must serve, and to compile the PTX; or 0
  Messages stops, notes;
} Inspection;

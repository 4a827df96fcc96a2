// What is asked of a file, and the answer.
#pragma once

#include "base/message.h"
#include "inspect/support.h"
#include "load/loader.h"
#include "toolkit/api/driver.h"

// What a file is judged by.
typedef struct {
  Archs gpus;
  bool names_gpus;     // as opposed to taking this machine's
  GpuDriver driver;    // none for a GPU that is elsewhere, unless the setting names one
  const char *toolkit; // the setting, or NULL
  bool is_strict;
  WarningSet allowed;
} Destination;

typedef struct {
  Messages stops, notes;
} Remarks;

// Where something runs.
typedef struct {
  bool has_kernels;
  Archs native, compiled; // the GPUs with each kind of support
  bool serves_future;
  Release driver, ptx_driver; // the release that a driver must serve, and to compile the PTX; or 0
  const char *driver_cause;   // such as "it calls cuMemSetMemPool"
  bool needs_driver_to_load;  // as opposed to opening it at the first use
} Reach;

// One of NVIDIA's libraries, another that has GPU code, or in a wheel any that it does not hold.
typedef struct {
  const char *name;
  const Family *family;
  Route route;
  const char *path, *needer;  // the first is NULL for ROUTE_NONE
  bool comes_later;           // it is opened while the program runs
  const Inventory *inventory; // NULL unless the loader would find it
  // For one that a wheel lacks: where the run paths lead, and whether they serve its own needs too.
  Strings searched;
  bool inherits_search;
  bool is_optional; // lazy stubs open it
} Dependency;

typedef struct {
  const char *path;
  const char *error; // why it cannot be read, or NULL. If set, the rest is not.
  const char *kind;  // "program", "shared library", "object" or "archive"
  bool shows_cuda, is_extension;
  const Inventory *inventory;
  VEC(Dependency) dependencies;

  // These take in the dependencies.
  Inventories inventories;
  Reach reach;
  Remarks remarks;
} Inspection;

typedef VEC(Inspection) Inspections;

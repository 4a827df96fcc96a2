// The GPUs and the drivers that a file serves, together with the libraries that it loads.
#pragma once

#include "inspect/inspection.h"

Reach reach_find(const Inspection *inspection);
// The release that the driver must serve for the file to run on these GPUs.
Release reach_driver_for(const Inspection *inspection, Archs gpus);
Support support_of_all(Inventories inventories, Arch gpu);
// Where both run, and where at least one does.
Reach reach_of_both(Reach first, Reach second);
Reach reach_of_either(Reach first, Reach second);

typedef struct {
  Release release; // 0 if all are old
  const char *name;
} NewestCall;

// The newest of a family's functions that a linked file cannot do without, but for those that
// match `ignored`.
NewestCall newest_call(const Input *file, const Family *family, const char *ignored);

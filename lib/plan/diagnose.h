// Explaining a link that the tools have turned down.
#pragma once

#include "plan/plan.h"

typedef struct {
  Messages messages;
  bool is_complete; // they say all that the linker's own would
} Diagnosis;

// The CUDA causes of a failed link, given what the real linker printed.
Diagnosis diagnose_failure(Plan *plan, const char *log);
// Warnings of NVIDIA's names that an accepted output leaves open.
Messages diagnose_open_names(Plan *plan, Names open);

// `log` is all else that nvlink printed, and `ending` how it ended.
Messages diagnose_device_failure(Plan *plan, DeviceReferences undefined, Strings log,
                                 const char *ending);

// Explaining a link that the tools have turned down.
#pragma once

#include "plan/plan.h"

typedef struct {
  Messages messages;
  bool is_complete; // they say all that the linker's own would
} Diagnosis;

// The CUDA causes of a failed link, given what the real linker said.
Diagnosis diagnose_failure(Plan *plan, const char *said);
// Warnings of NVIDIA's names that an accepted output leaves open.
Messages diagnose_open_names(Plan *plan, Names open);

// `said` is all else that nvlink said, and `ending` how it ended.
Messages diagnose_device_failure(Plan *plan, DeviceReferences undefined, Strings said,
                                 const char *ending);

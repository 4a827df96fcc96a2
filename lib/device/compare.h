// Whether a prelink still holds the code of its modules. They are linked again, and the two images
// are compared. The prelink is called stale only if there is proof.
#pragma once

#include "device/job.h"
#include "device/prelink.h"

typedef struct {
  LinkedCubins old; // those of the prelink's that can be made again; none if it is not in doubt
  DeviceJob job;    // that does so, with pruning
  bool is_older;    // the prelink was written before one of its modules
} Comparison;

Comparison compare_prepare(const Plan *plan, const Prelink *prelink);
// `pruned` is the result of the job, and `whole` that of the same job without pruning.
bool compare_differs(const Comparison *comparison, const DeviceResult *pruned);
bool compare_is_stale(const Comparison *comparison, const DeviceResult *pruned,
                      const DeviceResult *whole);

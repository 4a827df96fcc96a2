// Whether a prelink still holds the code of its modules. They are linked again, and the two images
// are compared. The answer is that it does unless there is proof.
#pragma once

#include "device/job.h"

// The job that makes the prelink again, with pruning. It has no targets if that would prove
// nothing.
DeviceJob compare_job(const Plan *plan, const Prelink *prelink);
// Whether that job's result, `pruned`, has exactly the prelink's code.
bool compare_is_same(const Prelink *prelink, const DeviceJob *job, const DeviceResult *pruned);
// `whole` is the result of the same job without pruning.
bool compare_is_stale(const Prelink *prelink, const DeviceJob *job, const DeviceResult *pruned,
                      const DeviceResult *whole);

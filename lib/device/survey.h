// LTO IR hides what it calls, so nvlink's complaints reveal a chain of archive members one level at
// a time. A survey sees the whole chain at once: nvlink turns all such members into PTX, with no
// optimisation, and cudald follows the calls in that.
#pragma once

#include "device/job.h"

// It has no modules if there is nothing to survey.
DeviceJob survey_job(const Plan *plan);
// Adds to `wanted` the names in the members that those need in turn.
void survey_follow(const DeviceJob *job, Bytes ptx, Names *wanted);

// LTO IR hides what it calls, so nvlink's complaints reveal a chain of archive members one level at
// a time. A survey sees the whole chain at once: nvlink turns all such members into PTX, with no
// optimisation, and cudald follows the calls in that.
#pragma once

#include "device/link.h"

// `members` are the modules in the libraries. The job has none if there is nothing to survey.
DeviceJob survey_job(const DeviceLink *link, Modules members);
// Adds to `wanted` the names in the members that those need in turn.
void survey_follow(const DeviceJob *job, Bytes ptx, Names *wanted);

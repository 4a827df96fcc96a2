// Only nvlink can read LTO IR. In a survey it turns IR into PTX, with no optimisation, which takes
// a small part of a link's time. cudald reads the names and the calls in that.
#pragma once

#include "device/job.h"

// A split must know what each module shares with the others. Gives a job for each module and target
// whose IR has yet to be seen.
DeviceJobs survey_each_module(const DeviceJob *whole);

// nvlink's complaints reveal a chain of archive members one level at a time. This job sees the
// whole chain at once. `members` are the modules in the libraries, and it has none of them if there
// is nothing to survey.
DeviceJob survey_members(const DeviceJob *whole, Modules members);
// Adds to `wanted` the names in the members that those need in turn.
void survey_follow(const DeviceJob *job, Bytes ptx, Names *wanted);

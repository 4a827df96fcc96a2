// Runs a device link. For each image that the cache lacks, that is one nvlink for each target, and
// then fatbinary to pack their cubins.
#pragma once

#include "device/job.h"
#include "plan/settings.h"

DeviceResult nvlink_run(DeviceJobs jobs, const Settings *settings);

typedef VEC(Bytes) Surveys;
// Runs jobs from device/survey.h. Gives the PTX of each, which is empty if it has failed.
Surveys nvlink_survey(DeviceJobs jobs, const Settings *settings);

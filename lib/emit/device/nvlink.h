// Runs a device link. For each image that the cache lacks, that is one nvlink for each target, and
// then fatbinary to pack their cubins.
#pragma once

#include "device/job.h"
#include "plan/settings.h"

DeviceResult nvlink_run(DeviceJobs jobs, const Settings *settings);
// For a job of one target whose flags ask for something other than a cubin. Nothing if it fails.
Bytes nvlink_output(const DeviceJob *job, const Settings *settings);

// Runs a device link: one nvlink for each target, then fatbinary to pack their cubins into an
// image.
#pragma once

#include "device/job.h"

DeviceResult nvlink_run(const DeviceJob *job, const Settings *settings);

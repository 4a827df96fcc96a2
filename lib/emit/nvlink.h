// Runs a device link: one nvlink for each target, then fatbinary to make the image.
#pragma once

#include "device/job.h"

DeviceResult nvlink_run(const DeviceJob *job, const Settings *settings);

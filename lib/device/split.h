// Whether a device link can be split, and which modules share an image.
#pragma once

#include "device/job.h"
#include "device/request.h"

// `whole` is the job that would make one image. Gives why it must stay so, or NULL.
const char *split_obstacle(const DeviceRequest *request, const DeviceJob *whole);
// A job for each image. None if there would be only one.
DeviceJobs split_into_images(const DeviceRequest *request, const DeviceJob *whole);

// The most bytes of __constant__ data that the modules could bring to an image, and what it holds.
uint64_t split_constants(Modules modules);
enum { MOST_CONSTANTS = 64 << 10 };

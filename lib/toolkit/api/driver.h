// GPU drivers come in series, such as 535. Each serves the CUDA releases up to one.
#pragma once

#include "format/gpu/code.h"

typedef struct {
  Release release; // the newest that it is known to serve; 0 for no driver
  unsigned series; // or 0 if only the release is known
} GpuDriver;

// The first series that supports the release in full. 0 if it is unknown.
unsigned release_driver(Release release);
// Reads a series, as in 535 or 535.104.05, or a CUDA release, as in 12.2.
bool gpu_driver_parse(const char *text, GpuDriver *driver);
// Whether it is of a series that cudald does not know, and so may serve later releases too.
bool gpu_driver_may_serve_more(GpuDriver driver);
// "535 (CUDA 12.2)", or "one for CUDA 13.4".
const char *gpu_driver_name(GpuDriver driver);

#pragma once

#include "doctor/checkup.h"
#include "toolkit/toolkit.h"

// Loads the GPU driver as a program would. `toolkit` may be NULL.
void checkup_gpu_driver(Checkup *checkup, Toolkit *toolkit);

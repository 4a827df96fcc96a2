// The object that puts the linked images into the output, to be registered at start-up.
#pragma once

#include "device/job.h"

void registration_write(const char *path, Images images, const Plan *plan);

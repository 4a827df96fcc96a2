// The objects that put the linked images into the output and register them at start-up.
#pragma once

#include "device/job.h"

// `pulled` holds, by wrapper, the modules that must be drawn from their archives.
void registration_write(const char *path, Images images, const NameMap *pulled);
// The code, which is the same for every link.
Bytes registration_routine(void);

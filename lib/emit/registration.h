// The object that puts the linked images into the output, to be registered at start-up.
#pragma once

#include "device/job.h"

// `pulled` holds, by wrapper, the modules that must be drawn from their archives.
void registration_write(const char *path, Images images, const NameMap *pulled);

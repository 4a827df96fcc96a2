// The one object that a device link comes out as. It holds the images, and registers them.
#pragma once

#include "device/link.h"

// `images` are the results of the link's jobs. With none, the object is empty.
void registration_write(const char *path, const DeviceLink *link, Images images);

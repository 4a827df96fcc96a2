// A group is a set of modules that must be in one image.
#pragma once

#include "device/request.h"

// For each of the request's modules, the place of the first module in its group.
size_t *groups_find(const DeviceRequest *request);

// A device link as commands for nvcc.
#pragma once

#include "device/link.h"
#include "emit/recipe.h"

// Gives the objects that hold the image and register it.
Strings recipe_device_link(Recipe *recipe, const DeviceLink *link);

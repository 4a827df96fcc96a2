// The cargo of a relocatable object. Its sections may shrink or grow freely.
#pragma once

#include "format/cargo/parts.h"

void object_find_pointers(Hold *hold);
Rope object_rewrite(const Hold *hold);

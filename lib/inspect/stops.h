// What would keep a file's kernels from running at their destination.
#pragma once

#include "inspect/inspection.h"

// Adds to the inspection's stops and notes. `inventories` are those of the file and its libraries.
void stops_find(Inspection *inspection, Inventories inventories, const Destination *destination);

// Where a file will run, told from its bytes and those of the libraries that it would load.
#pragma once

#include "inspect/inspection.h"

typedef VEC(Inspection) Inspections;

// A file gives one inspection. A folder gives one for each file in it that has to do with CUDA.
Inspections inspect(const char *path, const Destination *destination);
bool inspection_shows_cuda(const Inspection *inspection);

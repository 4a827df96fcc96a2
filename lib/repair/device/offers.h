// The modules that a device link could draw on, needed or not.
#pragma once

#include "plan/plan.h"

// Those that the indexes of the line's archives show, but for libcudadevrt's.
Modules modules_in_libraries(const Plan *plan);
// Those of open shared libraries, and clang's in archives. clang gives a device function no host
// symbol, so every member has to be read, which is slow.
Modules modules_outside_indexes(const Plan *plan);

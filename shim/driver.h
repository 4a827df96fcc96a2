// The drivers that need more than COMPILER_PATH.
#pragma once

#include "base/process.h"
#include "shim.h"

#define CLANG_NAMES "*clang* flang* icx icpx"

// As `process_run` and `process_become`, for a driver that will link.
Process driver_run(Strings command, OutputMode mode);
_Noreturn void driver_become(Strings command);

// Each takes the whole command, and `words`, which are the driver's arguments with response files
// expanded. `at` is the place in the command of the driver's own name.
Strings clang_prepare(Strings command, size_t at, Strings words);
_Noreturn void nvcc_link(Strings command, Strings words);

// If clang has called this process as its linker, the one that it would have called without cudald.
const char *clang_parents_linker(void);

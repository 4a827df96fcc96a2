// Standing in for a compiler driver. role.c does so for any; clang and nvcc need more.
#pragma once

#include "shim.h"

#define CLANG_NAMES "*clang* flang* icx icpx"

// run.c: as `process_run` and `process_become`, for a driver that will link.
Process driver_run(Strings command, OutputMode mode);
_Noreturn void driver_become(Strings command);

// Each takes the whole command, and `words`, which are the driver's arguments with response files
// expanded. `at` is the place in the command of the driver's own name.
Strings clang_prepare(Strings command, size_t at, Strings words);
_Noreturn void nvcc_link(Strings command, Strings words);

// If clang has called this process as its linker, the one that it would have called without cudald.
const char *clang_parents_linker(void);

// rewrite.c: the driver's command that would make `repaired`, given the one that made `given`.
Strings driver_line_rewrite(Strings command, const Line *given, const Line *repaired);

// A shared library is open if it has modules and was never device-linked. A program's device link
// takes those modules in and exports their registrars, which the library calls as it is loaded.
#pragma once

#include "plan/plan.h"

// Those of a library's modules that nothing else would register. None unless the output is a
// program.
Modules open_library_modules(const Plan *plan, Input *shared);
// The same for all that the program will load at its start.
Modules open_libraries_modules(const Plan *plan);
// Makes the program need a library on the line, even under --as-needed. True if that is a change.
bool open_library_keep(Plan *plan, const Input *shared);

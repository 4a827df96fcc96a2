// clang turns #pragma comment(lib, "NAME") into a request in the object. lld, and no other linker,
// then takes that library as if it stood at the end of the line.
#pragma once

#include "resolve/resolve.h"

// Puts those that the resolved objects ask for at the end of the line. `named` has the requests
// that have been seen to. Returns whether there were more.
bool dependent_libraries_add(Line *line, const Resolution *resolution, Table *named);

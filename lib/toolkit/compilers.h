// Compilers for the little that a link may have to compile. `cc` is the setting of that name. Each
// gives the first words of a command, and none if there is no such compiler.
#pragma once

#include "base/text.h"

// A C compiler for the CPU of a cross link.
Strings compiler_for_cross_link(const char *cc);
// A clang of at least this major version.
Strings compiler_for_bitcode(const char *cc, unsigned version);
// The major version in "clang version 22.1.0", or 0.
unsigned clang_version(const char *text);

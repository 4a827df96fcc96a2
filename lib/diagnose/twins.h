// A C++ name can be undefined because the file that should define it spells it a little otherwise.
#pragma once

#include "diagnose/finding.h"

// clang puts this before a kernel's name, for the host function that launches it.
#define CLANG_STUB_PREFIX "__device_stub__"

// Takes out of a demangled name what two compiles may spell differently.
typedef const char *Respelling(const char *name);

typedef struct {
  Findings findings; // the cause of each is the file that has the other spelling
  NameMap spellings; // that other spelling, demangled, for each name
} Twins;

// Finds the unexplained names that have such a twin, and counts them as explained.
Twins twins_find(const Evidence *evidence, Report *report, Respelling *respell);

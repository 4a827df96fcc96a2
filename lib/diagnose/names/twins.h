// A C++ name can be undefined because the file that should define it spells it a little otherwise.
#pragma once

#include "diagnose/finding.h"

// clang puts this before a kernel's name, for the host function that launches it.
#define CLANG_STUB_PREFIX "__device_stub__"

// What makes two names twins. One of the two is set.
typedef struct {
  // Takes out of a demangled name what two compiles may spell differently.
  const char *(*respell)(const char *name);
  // Compares two mangled names, for spellings that the demangler hides or cannot read.
  bool (*are_alike)(const char *missing, const char *defined);
} Likeness;

typedef struct {
  Findings findings; // the cause of each is the file that has the other spelling
  NameMap spellings; // that other spelling, demangled if it can be, for each name
} Twins;

// Finds the unexplained names that have such a twin, and counts them as explained.
Twins twins_find(const Evidence *evidence, Report *report, Likeness likeness);

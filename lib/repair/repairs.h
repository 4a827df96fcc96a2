// A repair mends one kind of defect in a line. It has one or two functions:
//
// - apply_NAME runs only on a line that is known to be unsound. It looks for the defect, mends it,
//   and returns true if it did.
// - detect_NAME changes nothing. It returns true if the defect is there for certain, which shows
//   the line to be unsound before any linker has run. Where there is any doubt, the linker decides.
#pragma once

#include "plan/edit.h"

enum {
  // A configure script's probe asks whether a library has a function, and most repairs would change
  // the answer. This one does not.
  FOR_PROBES = 1,
  // It changes no symbol, so it is made once, when the inputs are settled.
  LAST = 2,
};

#define REPAIR(name, flags) bool apply_##name(Plan *plan);
#define DETECTED_REPAIR(name, flags) REPAIR(name, flags) bool detect_##name(const Plan *plan);
#include "repair/repairs.def"
#undef DETECTED_REPAIR
#undef REPAIR

// A repair looks for one defect in the plan's line, mends it, and returns true if it did.
#pragma once

#include "plan/edit.h"

enum {
  // Its defect can show that a line is unsound before any linker has run. Until `is_unsound` is
  // set, such a repair changes nothing, and returns true only if the defect is certain.
  PROVES = 1,
  // A configure script's probe asks whether a library has a function, and most repairs would change
  // the answer. This one does not.
  FOR_PROBES = 2,
  // It changes no symbol, so it is made once, when the inputs are settled.
  LAST = 4,
  // The user may ask for it on a line that needs no repair.
  FOR_SOUND_LINES = 8,
};

#define REPAIR(name, flags) bool repair_##name(Plan *plan);
#include "repair/repairs.def"
#undef REPAIR

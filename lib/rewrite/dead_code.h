// The GPU code in a link's objects that nothing would ever use.
#pragma once

#include "plan/plan.h"

typedef struct {
  Input *object;
  Cuts cuts;
  bool has_more;      // beside an entry of an unknown kind, which may depend on it; that has no cut
  bool is_compressed; // the compress setting applies to it, even if nothing is dead
} DeadCode;

typedef VEC(DeadCode) DeadCodes;

// One for each object that has any. The modules of the build's own device links count only if asked
// for, by the argument or by the gpus setting.
DeadCodes dead_code_find(const Plan *plan, bool counts_prelinked);

// The archive members that cudald -dlink takes although nothing on its line needs them.
#pragma once

#include "plan/plan.h"

// Adds them to the plan, which must be resolved again if that returns true.
bool spares_take(Plan *plan);

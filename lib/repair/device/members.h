// Which modules cudald's own device link takes.
#pragma once

#include "plan/plan.h"

// The modules of the host link that no prelink covers, and those of open libraries.
Modules modules_uncovered(const Plan *plan);
// Gives those and all that their device code needs, pulling members into the plan. False if the
// line must first be resolved again, as when some of it is closed inside a prelink that is to be
// replaced.
bool modules_gather(Plan *plan, Modules *modules);

// Makes a plan by going through the table of repairs.
#pragma once

#include "plan/plan.h"

// Gives a blank plan the line and, if that is unsound, repairs it until its inputs are settled.
void planner_settle(Plan *plan);
// Makes the repairs that depend on the settled inputs.
void planner_finish(Plan *plan);

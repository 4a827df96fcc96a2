// A group is a set of modules that must be in one image.
#pragma once

#include "plan/plan.h"

// For each of the plan's modules, the place of the first module in its group.
size_t *groups_find(const Plan *plan);

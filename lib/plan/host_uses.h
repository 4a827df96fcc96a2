// What the host link's inputs do with the kernels and variables of its modules.
#pragma once

#include "plan/plan.h"

// For the plan's own device link.
HostUses host_uses_find(const Plan *plan, bool may_split);

// Whether one of an object's symbols stands for a kernel or device variable, of any device name.
bool host_symbol_is_entity(Input *object, Name name);

// A reference from host code to a kernel or device variable that another object defines.
typedef struct {
  Name name;
  Input *referrer, *definer;
} EntityUse;

typedef VEC(EntityUse) EntityUses;

EntityUses entity_uses(const Plan *plan);

// What goes into cudald's own device link: which modules, for which GPUs, with which kernels.
#pragma once

#include "plan/plan.h"

// modules.c: the modules of the host link that no prelink covers.
Modules modules_open(const Plan *plan);
// Gives those and all that their device code needs, pulling members into the plan. False if some of
// it is closed inside a prelink, which is then marked to be replaced.
bool modules_close(Plan *plan, Modules *modules);
// libcudadevrt's module, or NULL.
Module *device_runtime_module(Catalog *catalog);

// targets.c: sets `targets`, or refuses the plan.
void targets_choose(Plan *plan);

// pruning.c: why nvlink must keep every kernel, or NULL.
const char *pruning_obstacle(const Plan *plan);
// A reference from host code to a kernel or device variable that another object defines.
typedef struct {
  Name name;
  Input *referrer, *definer;
} EntityUse;
typedef VEC(EntityUse) EntityUses;
EntityUses entity_uses(const Plan *plan);

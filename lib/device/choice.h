// What goes into cudald's own device link: which modules, for which GPUs, with which kernels.
#pragma once

#include "plan/plan.h"

// modules.c: the modules of the host link that no prelink covers, and those of open libraries.
Modules modules_uncovered(const Plan *plan);
// Gives those and all that their device code needs, pulling members into the plan. False if the
// line must first be resolved again, as when some of it is closed inside a prelink that is to be
// replaced.
bool modules_close(Plan *plan, Modules *modules);
// Whether clang's own device link has served the line.
bool modules_have_clangs_link(const Plan *plan);

// targets.c: sets `targets`, or refuses the plan.
void targets_choose(Plan *plan);

// pruning.c: why nvlink must keep every kernel, or NULL.
const char *pruning_obstacle(const Plan *plan);
// The inputs that may find kernels and variables by their names at run time.
Inputs pruning_seekers(const Plan *plan);
// An input that asks for the driver's handle on a kernel, or NULL.
const Input *pruning_handle_taker(const Plan *plan);
// Whether one of an object's symbols stands for a kernel or device variable, of any device name.
bool host_symbol_is_entity(Input *object, Name name);
// A reference from host code to a kernel or device variable that another object defines.
typedef struct {
  Name name;
  Input *referrer, *definer;
} EntityUse;
typedef VEC(EntityUse) EntityUses;
EntityUses entity_uses(const Plan *plan);

// split.c: sets `bundles`, or else `stays_whole_for` if there is such a reason.
void split_choose(Plan *plan);
// The most bytes of __constant__ data that the modules could bring to an image, and what it holds.
uint64_t split_constants(Modules modules);
enum { MOST_CONSTANTS = 64 << 10 };

// dead_code.c: the GPU code in the plan's objects that nothing would ever use.
Trims dead_code_find(const Plan *plan);

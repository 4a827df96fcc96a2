// Copies of the user's files without their dead GPU code.
#pragma once

#include "emit/temporary.h"
#include "plan/plan.h"

// Writes them, and gives a copy of the plan whose line names them.
Plan trim_inputs(const Plan *plan, MadeFiles *files);
// The same for one object or member, whose bytes are in a mapping of its file.
void trim_mapped(const Plan *plan, const Input *input, Mapping mapping);

// What is wrong with the inputs of a link, and no repair can mend. The planner asks each of these
// once the inputs are settled. An error ends the plan.
#pragma once

#include "plan/query.h"

// damage.c
void check_files(const Plan *plan, Messages *messages);
void check_fatbins(const Plan *plan, Messages *messages);

// Each of the rest is in the file of its name.
void check_module_ids(const Plan *plan, Messages *messages);
void check_clangs_objects(const Plan *plan, Messages *messages);
void check_hidden_modules(const Plan *plan, Messages *messages);
void check_open_libraries(const Plan *plan, Messages *messages);
// Only for a device link that is not part of a final link.
void check_standalone(const Plan *plan, Messages *messages);

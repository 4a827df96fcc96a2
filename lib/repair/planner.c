#include "repair/planner.h"

#include "repair/repairs.h"

#define REPAIR(name, flags) {repair_##name, flags},
static const struct {
  bool (*apply)(Plan *plan);
  unsigned flags;
} repairs[] = {
#include "repair/repairs.def"
};

static bool try_repair(Plan *plan, size_t row) {
  return (repairs[row].flags & FOR_PROBES || !plan->facts->is_probe) &&
         !messages_have_error(plan->messages) && repairs[row].apply(plan);
}

static bool try_any_repair(Plan *plan) {
  for (size_t row = 0; row < COUNT_OF(repairs); row++) {
    unsigned flags = repairs[row].flags;
    if ((plan->is_unsound ? !(flags & LAST) : flags & PROVES) && try_repair(plan, row))
      return true;
  }
  return false;
}

void planner_settle(Plan *plan) {
  plan->line = line_copy(plan->facts->line);
  vec_append(&plan->line.run_paths, text_split(plan->facts->default_run_path, ":"));
  plan_resolve(plan);
  plan->is_unsound = plan->facts->was_rejected || try_any_repair(plan);
  // Repairs may bring in objects that have a say in the choice of toolkit.
  plan->memo->catalog = NULL;
  while (plan->is_unsound && try_any_repair(plan))
    plan_resolve(plan);
}

void planner_finish(Plan *plan) {
  for (size_t row = 0; row < COUNT_OF(repairs); row++)
    if ((plan->is_unsound || repairs[row].flags & FOR_SOUND_LINES) && repairs[row].flags & LAST)
      try_repair(plan, row);
}

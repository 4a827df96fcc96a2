// Makes a plan from the facts, in four steps:
//
// 1. If the line is unsound, repair it until its inputs are settled.
// 2. Check those inputs for what no repair can mend.
// 3. Make the repairs that depend on the settled inputs.
// 4. Make the rewrites, which a sound line may get too.
#include "check/checks.h"
#include "link/steps.h"
#include "repair/device/spares.h"
#include "repair/repairs.h"
#include "rewrite/rewrites.h"

typedef struct {
  bool (*detect)(const Plan *plan); // may be NULL
  bool (*apply)(Plan *plan);
  unsigned flags;
} RepairKind;

#define REPAIR(name, flags) {NULL, apply_##name, flags},
#define DETECTED_REPAIR(name, flags) {detect_##name, apply_##name, flags},
static const RepairKind repairs[] = {
#include "repair/repairs.def"
};

static void (*const checks[])(const Plan *plan, Messages *messages) = {
    check_fatbins, check_module_ids, check_clangs_objects, check_hidden_modules,
    check_open_libraries};

static void (*const rewrites[])(Plan *plan) = {rewrite_lazy, rewrite_trim};

static bool may_try(const Plan *plan, const RepairKind *kind) {
  return (kind->flags & FOR_PROBES || !plan->facts->is_probe) &&
         !messages_have_error(plan->messages);
}

static bool has_certain_defect(const Plan *plan) {
  return FIND_ROW(kind, repairs, kind->detect && may_try(plan, kind) && kind->detect(plan));
}

static bool apply_first_repair(Plan *plan) {
  return FIND_ROW(kind, repairs, !(kind->flags & LAST) && may_try(plan, kind) && kind->apply(plan));
}

static void settle_inputs(Plan *plan) {
  plan->line = line_copy(plan->facts->line);
  vec_append(&plan->line.run_paths, text_split(plan->facts->default_run_path, ":"));
  plan_resolve(plan);
  plan->is_unsound = plan->facts->was_rejected || has_certain_defect(plan);
  // Repairs may bring in objects that have a say in the choice of toolkit.
  plan->memo->catalog = NULL;
  while (plan->is_unsound && apply_first_repair(plan))
    plan_resolve(plan);
}

// A damaged file may be why a repair has failed, so that is told in any case.
static void check_inputs(Plan *plan) {
  check_files(plan, &plan->messages);
  if (messages_have_error(plan->messages))
    return;
  for (size_t i = 0; i < COUNT_OF(checks); i++)
    checks[i](plan, &plan->messages);
}

static void apply_last_repairs(Plan *plan) {
  for (const RepairKind *kind = repairs; kind < repairs + COUNT_OF(repairs); kind++)
    if (kind->flags & LAST && may_try(plan, kind))
      kind->apply(plan);
}

const Plan *planner_make(const Facts *facts, const Settings *settings) {
  Plan *plan = plan_blank(facts, settings);
  settle_inputs(plan);
  if (!facts->is_probe)
    check_inputs(plan);
  if (plan->is_unsound)
    apply_last_repairs(plan);
  for (size_t i = 0; i < COUNT_OF(rewrites) && plan_is_finished(plan); i++)
    rewrites[i](plan);
  return plan;
}

static void gather_modules(Plan *plan) {
  do
    plan_resolve(plan);
  while (!messages_have_error(plan->messages) && apply_modules(plan));
}

// It would stay on the line of the final link, where cudald has no say.
static void refuse_to_replace_prelink(Plan *plan) {
  plan->messages = FILTER(each, plan->messages, each->kind != WARN_REPLACED_DEVICE_LINK);
  Message *message = plan_refuse(plan, "an earlier device link stands in the way");
  message_line(message, "%s", plan->prelink_fault);
  message_line(message, "fix: device-link all the modules in one step (in CMake, take "
                        "CUDA_RESOLVE_DEVICE_SYMBOLS off the library), or leave this step out and "
                        "link with cudald");
}

const Plan *planner_make_standalone(const Facts *facts, const Settings *settings) {
  Plan *plan = plan_blank(facts, settings);
  plan->line = line_copy(facts->line);
  plan->is_unsound = true;
  gather_modules(plan);
  if (facts->goal == GOAL_DEVICE_LINK && !facts->spares_have_failed && spares_take(plan))
    gather_modules(plan);
  if (plan->prelink_fault)
    refuse_to_replace_prelink(plan);
  check_standalone(plan, &plan->messages);
  if (!messages_have_error(plan->messages))
    check_inputs(plan);
  if (!messages_have_error(plan->messages))
    apply_device_link(plan);
  return plan;
}

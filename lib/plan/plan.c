#include "plan/steps.h"

// The first repair that applies is made, and the line is resolved again. The order matters: what
// the user's own libraries define wins over the toolkit's, and any real definition over a bridge.
static bool (*const repairs[])(Plan *) = {
    repair_order,     repair_missing_libraries, repair_prelinks, repair_modules, repair_runtime,
    repair_libraries, repair_shared_needs,      repair_support,  repair_names,
};

static void (*const last_steps[])(Plan *) = {
    diagnose_inputs, choose_targets,   choose_pruning,     find_suspects,
    repair_run_path, repair_placement, remark_on_prelinks, remark_on_shared_inputs,
};

static void resolve_line(Plan *plan) {
  if (plan->resolution)
    resolution_free(plan->resolution);
  plan->resolution = resolve(&plan->line, plan->facts->flavor, &plan->facts->corrections);
  if (*plan->dependencies)
    free((*plan->dependencies)->definers.at);
  *plan->dependencies = NULL;
}

static bool repair_once(Plan *plan) {
  for (size_t i = 0; i < COUNT_OF(repairs); i++) {
    if (messages_have_error(plan->messages))
      break;
    if (repairs[i](plan))
      return true;
  }
  return false;
}

// A probe asks whether a library has a function. Any repair but this one would change the answer.
static void repair_probe(Plan *plan) {
  while (plan->is_unsound && repair_missing_libraries(plan))
    resolve_line(plan);
  repair_run_path(plan);
}

static void repair_link(Plan *plan) {
  while (plan->is_unsound && repair_once(plan))
    resolve_line(plan);
  // Without CUDA, the real linker says what it makes of a damaged file.
  Inputs damaged = plan->resolution->damaged;
  if (damaged.count && plan_involves_cuda(plan))
    vec_push(&plan->messages, diagnose_damage(WARNING, damaged.at[0], damaged.at[0]->damage));
  for (size_t i = 0; i < COUNT_OF(last_steps) && !messages_have_error(plan->messages); i++)
    last_steps[i](plan);
  plan_apply_strict(plan, plan->messages);
}

Plan *plan_make(const Facts *facts, const Settings *settings) {
  Plan *plan = XCNEW(Plan);
  *plan = (Plan){.facts = facts,
                 .settings = settings,
                 .line = line_copy(facts->line),
                 .dependencies = XCNEW(Dependencies *)};
  vec_append(&plan->line.run_paths, text_split(facts->default_run_path, ":"));
  resolve_line(plan);
  plan->is_unsound = facts->was_rejected || line_is_unsound(plan);
  // Repairs may bring in objects that have a say in the choice of toolkit.
  plan->catalog = NULL;
  if (facts->is_probe)
    repair_probe(plan);
  else
    repair_link(plan);
  return plan;
}

void plan_apply_strict(const Plan *plan, Messages messages) {
  FOR_EACH (message, messages) {
    if (plan->settings->strict && message->severity == WARNING) {
      message->severity = ERROR;
      message_line(message, "the strict setting makes this an error");
    }
  }
}

void plan_record(Plan *plan, Repair repair) {
  vec_push(&plan->repairs, repair);
}

Message *plan_warn(Plan *plan, const char *title) {
  return message_add(&plan->messages, WARNING, "%s", title);
}

Message *plan_refuse(Plan *plan, const char *title) {
  return message_add(&plan->messages, ERROR, "%s", title);
}

bool plan_involves_cuda(const Plan *plan) {
  if (plan->has_vetted_toolkit)
    return true;
  FOR_EACH (object, plan->resolution->objects)
    if (object->cuda || (object->archive && family_of_input(object)))
      return true;
  return ANY(shared, plan->resolution->shared, family_of_input(shared));
}

bool plan_is_static(const Plan *plan) {
  return plan->line.last_state.is_static;
}

bool plan_must_be_complete(const Plan *plan) {
  return !plan->line.is_shared || plan->line.forbids_undefined;
}

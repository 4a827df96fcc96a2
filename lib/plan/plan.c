#include "plan/plan.h"

#include "plan/dependent.h"

Plan *plan_blank(const Facts *facts, const Settings *settings) {
  return XDUP(Plan, (&(Plan){.facts = facts, .settings = settings, .memo = XCNEW(Memo)}));
}

void plan_resolve(Plan *plan) {
  bool follows_requests =
      plan->facts->flavor == LINKER_LLD && !plan->line.skips_dependent_libraries;
  do {
    if (plan->resolution)
      resolution_free(plan->resolution);
    plan->resolution = resolve(&plan->line, plan->facts->flavor, &plan->facts->corrections);
  } while (follows_requests &&
           dependent_libraries_add(&plan->line, plan->resolution, &plan->dependent_libraries));
  if (plan->memo->dependencies)
    free(plan->memo->dependencies->defined.at);
  plan->memo->dependencies = NULL;
  plan->memo->indirect = plan->memo->seekers = NULL;
}

bool plan_changes_line(const Plan *plan) {
  return plan->repairs.count || plan->trims.count || plan->lazy_stubs;
}

bool plan_involves_cuda(const Plan *plan) {
  return plan->has_vetted_toolkit ||
         ANY(object, plan->resolution->objects,
             object->cuda || (object->archive && family_of_input(object))) ||
         ANY(shared, plan->resolution->shared, family_of_input(shared));
}

bool plan_makes_program(const Plan *plan) {
  return plan->facts->goal == GOAL_FINAL && !plan->line.is_shared;
}

bool plan_is_static(const Plan *plan) {
  return plan->line.last_state.is_static;
}

bool plan_exports_names(const Plan *plan) {
  return plan->line.is_shared || plan->line.exports_all || plan->facts->exported_entity;
}

bool plan_has_main(const Plan *plan) {
  const Input *definer = resolution_binding(plan->resolution, name_of("main")).definer;
  return definer && definer->kind == INPUT_OBJECT && !definer->archive;
}

bool plan_must_be_complete(const Plan *plan) {
  return !plan->line.is_shared || plan->line.forbids_undefined;
}

bool plan_is_finished(const Plan *plan) {
  return plan->resolution && !plan->facts->is_probe && !messages_have_error(plan->messages);
}

bool plan_is_strict(const Plan *plan) {
  return plan->settings->strict && !plan->facts->is_probe;
}

bool plan_can_run(const Plan *plan) {
  Messages messages = messages_without(plan->messages, plan->settings->allowed);
  return !messages_have_error(messages) &&
         !(plan_is_strict(plan) && ANY(each, messages, warning_is_strict(each->kind)));
}

const char *repair_describe(const Repair *repair) {
  if (repair->symbol && repair->file)
    return format("%s, for %s in %s", repair->action, text_demangle(repair->symbol), repair->file);
  const char *cause = repair->symbol ? text_demangle(repair->symbol) : repair->file;
  return cause ? format("%s, for %s", repair->action, cause) : repair->action;
}

// A file, or the GPU code in it, cannot be read.
#include "diagnose/finding.h"

// With no kind, it is an error.
static void report_damage(Report *report, WarningKind kind, const Input *input,
                          const char *damage) {
  Message *message = report_warning(report, kind, "cannot read %s: %s", input->name, damage);
  message_line(message, "fix: build it again");
}

// A fatbin that cudald cannot read stops only a device link that would have to take it.
static void report_fatbin(const Plan *plan, Report *report) {
  const Module *module = FIND(each, plan->modules, each->fatbin.damage && each->has_fatbin);
  const Input *object = FIND(each, plan->resolution->objects, each->cuda && each->cuda->damage);
  if (module)
    report_damage(report, WARN_NONE, module->input, module->fatbin.damage);
  else if (object)
    report_damage(report, WARN_UNREADABLE_INPUT, object, object->cuda->damage);
}

void diagnose_damage(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  // Without CUDA, the real linker says what it makes of a damaged file.
  Inputs damaged = plan->resolution->damaged;
  if (evidence->stage == STAGE_FILES && damaged.count && plan_involves_cuda(plan))
    report_damage(report, WARN_UNREADABLE_INPUT, damaged.at[0], damaged.at[0]->damage);
  if (evidence->stage == STAGE_INPUTS)
    report_fatbin(plan, report);
  FOR_EACH (module, plan->modules)
    if (evidence->device && evidence->device->failure && module->is_unreadable)
      report_damage(report, WARN_NONE, module->input, "the GPU code in its fatbin is damaged");
}

// The plan rests on a model of the real linker. If the two ever part ways, the program would start
// and launch nothing, so the output is held against the plan.
#include "diagnose/finding.h"

static const char *find_disagreement(const Plan *plan, const Output *output) {
  const char *uncovered = output_uncovered_module(plan, output, true);
  if (uncovered)
    return format("it holds the module %s, which no device link covers", uncovered);
  if (output->absent.count)
    return format("it lacks the module of %s", output->absent.at[0]->input->name);
  const Module *listed = FIND(each, plan->device.modules,
                              !each->calls_registrar && module_has_entities(each) &&
                                  !request_pulls(&plan->device, each));
  if (listed && output->file && !output->table.is_present)
    return format("it lacks the section in which %s lists its kernels", listed->input->name);
  return output->has_image ? NULL : "it lacks the linked GPU code";
}

void diagnose_disagreement(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  const char *problem =
      plan->settings->device_link ? find_disagreement(plan, evidence->output) : NULL;
  if (!problem)
    return;
  Message *message = report_error(report, "%s cannot launch its kernels", plan->line.output);
  message_line(message, "%s", problem);
  message_line(message, "the real linker chose other inputs or sections than cudald expected");
  message_line(message, "fix: name the objects that hold GPU code directly on the link line");
}

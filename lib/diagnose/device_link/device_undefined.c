// Device code needs a function or variable that no module of the device link has.
#include "diagnose/finding.h"

// nvcc gives each device function and variable a host symbol of the same name.
static void explain_definer(Message *message, const Finding *finding) {
  const Input *definer = finding->cause;
  const char *it = finding_word(finding, "it", "them");
  if (!definer) {
    message_line(message, "no object or static library on the line defines %s", it);
    message_line(message, "fix: add the one that does, compiled with nvcc -dc");
  } else if (definer->kind == INPUT_SHARED) {
    message_line(message, "%s defines %s, but device code cannot call into a shared library",
                 definer->name, it);
    message_line(message,
                 "fix: link its objects, or a static library of them, compiled with nvcc -dc");
  } else if (definer->cuda && !definer->cuda->modules.count) {
    message_line(message, "%s defines %s, but was compiled as a whole program", definer->name, it);
    message_line(message, "fix: compile %s with nvcc -dc (or -rdc=true)",
                 input_source_name(definer));
  } else {
    message_line(message, "%s defines %s, but not for the device or not for this target",
                 definer->name, it);
    message_line(message, "fix: declare %s __device__ there, and compile with nvcc -dc", it);
  }
}

static void explain(const Evidence *evidence, Report *report, bool of_variables) {
  Findings findings = {0};
  FOR_EACH (reference, evidence->device->log.undefined)
    if (reference->is_variable == of_variables)
      findings_add(&findings, resolution_definer(evidence->plan->resolution, reference->name),
                   reference->name, reference->caller ? reference->caller->input->name : NULL);
  FOR_EACH (finding, findings) {
    Message *message =
        report_error(report, "device %s%s %s %s not available to the device link",
                     of_variables ? "variable" : "function", finding_word(finding, "", "s"),
                     strings_summary(finding->symbols), finding_word(finding, "is", "are"));
    message_line(message, "%s", finding_users(finding, of_variables ? "use" : "call"));
    explain_definer(message, finding);
  }
}

void diagnose_device_undefined(const Evidence *evidence, Report *report) {
  explain(evidence, report, false);
  explain(evidence, report, true);
}

// Device code needs a function or variable that no module of the device link has.
#include "diagnose/finding.h"
#include "plan/prelinks.h"

// nvcc gives each device function and variable a host symbol of the same name. clang does not.
static const Input *find_definer(const Plan *plan, Name name) {
  const Input *definer = resolution_definer(plan->resolution, name);
  return definer ? definer
                 : FIND(object, plan->resolution->objects,
                        ANY(each, cuda_modules(object),
                            !each->has_host_symbols && module_defines(each, name)));
}

static bool is_closed_by_clang(const Plan *plan, const Input *definer) {
  return ANY(each, cuda_modules(definer), !each->calls_registrar) && plan_has_clangs_link(plan);
}

static void explain_definer(const Plan *plan, Report *report, Message *message,
                            const Finding *finding) {
  const Input *definer = finding->cause;
  const char *it = finding_word(finding, "it", "them");
  if (!definer) {
    message_line(message, "no object or static library on the line defines %s", it);
    message_line(message, "fix: add the one that does, compiled with nvcc -dc");
  } else if (definer->kind == INPUT_SHARED) {
    message_line(message, "%s defines %s, but %s", definer->name, it,
                 plan->line.is_shared
                     ? "only a program's device link can reach into a shared library"
                     : "that shared library's device code is closed");
    message_line(message,
                 "fix: compile with nvcc -dc, and link %s with --cudald-device-link=off, to leave "
                 "that to the program; or use a static library",
                 plan->line.is_shared ? "both libraries" : definer->name);
  } else if (is_closed_by_clang(plan, definer)) {
    message_line(message, "%s defines %s, but clang has made a device link of its own for that",
                 definer->name, it);
    message_line(message, "fix: compile first, and link the objects without --offload-link");
  } else if (definer->cuda && !definer->cuda->modules.count) {
    message_line(message, "%s defines %s, but was compiled as a whole program", definer->name, it);
    message_line(message, "fix: compile %s with nvcc -dc (or -rdc=true)",
                 input_source_name(definer));
    report->wants_modules = true;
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
      findings_add(&findings, find_definer(evidence->plan, reference->name), reference->name,
                   reference->caller ? reference->caller->input->name : NULL);
  FOR_EACH (finding, findings) {
    Message *message =
        report_error(report, "device %s%s %s %s not available to the device link",
                     of_variables ? "variable" : "function", finding_word(finding, "", "s"),
                     strings_summary(finding->symbols), finding_word(finding, "is", "are"));
    message_line(message, "%s", finding_users(finding, of_variables ? "use" : "call"));
    explain_definer(evidence->plan, report, message, finding);
  }
}

void diagnose_device_undefined(const Evidence *evidence, Report *report) {
  explain(evidence, report, false);
  explain(evidence, report, true);
}

// Why the device link failed.
#include "plan/diagnose.h"
#include "plan/finding.h"
#include "plan/steps.h"

enum { MOST_LINES = 20 };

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

static void explain_undefined(const Plan *plan, DeviceReferences undefined, bool of_variables,
                              Messages *messages) {
  Findings findings = {0};
  FOR_EACH (reference, undefined)
    if (reference->is_variable == of_variables)
      findings_add(&findings, resolution_definer(plan->resolution, reference->name),
                   reference->name, reference->caller ? reference->caller->input->name : NULL);
  FOR_EACH (finding, findings) {
    Message *message =
        message_add(messages, ERROR, "device %s%s %s %s not available to the device link",
                    of_variables ? "variable" : "function", finding_word(finding, "", "s"),
                    strings_summary(finding->symbols), finding_word(finding, "is", "are"));
    message_line(message, "%s", finding_users(finding, of_variables ? "use" : "call"));
    explain_definer(message, finding);
  }
}

Messages diagnose_device_failure(Plan *plan, DeviceReferences undefined, Strings log,
                                 const char *ending) {
  Messages messages = {0};
  FOR_EACH (module, plan->modules)
    if (module->is_unreadable)
      vec_push(&messages,
               diagnose_damage(ERROR, module->input, "the GPU code in its fatbin is damaged"));
  explain_undefined(plan, undefined, false, &messages);
  explain_undefined(plan, undefined, true, &messages);
  if (undefined.count && !log.count)
    return messages;
  Message *message = diagnose_newer_objects(plan, toolkit_release(plan->catalog->toolkit));
  if (message) {
    vec_push(&messages, message);
    return messages;
  }
  message = message_add(&messages, ERROR, "the device link failed: %s", ending);
  for (size_t i = 0; i < log.count && i < MOST_LINES; i++)
    message_line(message, "%s", log.at[i]);
  if (log.count > MOST_LINES)
    message_line(message, "and %s", text_count(log.count - MOST_LINES, "more line"));
  return messages;
}

// A program has device-linked a shared library's modules, but hides the names that the library
// calls.
#include "diagnose/finding.h"

static bool is_hidden(const Evidence *evidence, const Module *module) {
  const Output *output = evidence->output;
  if (output)
    return output->file && !names_include(output->exported_registrars, module->registrar);
  return strstr(evidence->log, "referenced by DSO") &&
         strstr(evidence->log, name_text(module->registrar));
}

void diagnose_unexported(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  const Module *module = FIND(each, plan->device.library_modules, is_hidden(evidence, each));
  if (!module)
    return;
  Message *message = report_error(report, "%s does not export the names by which %s registers",
                                  plan->line.output, module->input->name);
  message_line(message,
               "that library was never device-linked, so it calls into the program at start-up");
  message_line(message, "fix: list " REGISTER_PREFIX "* as global in the version script");
}

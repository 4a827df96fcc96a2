// Two modules define one device variable or function, as when a header has the definition.
#include "diagnose/finding.h"

static const char variable[] = "variable", function[] = "function";

static Findings find_definitions(const Plan *plan, Names duplicates) {
  NameSet wanted = {0}, found = {0};
  FOR_EACH (name, duplicates)
    name_set_add(&wanted, name);
  Findings findings = {0};
  FOR_EACH (module, plan->device.modules) {
    FOR_EACH (symbol, module_symbols(module)) {
      if (!name_set_has(&wanted, symbol->name) || !symbol_is_defined(symbol))
        continue;
      findings_add(&findings, symbol->flags & SYMBOL_FUNCTION ? function : variable, symbol->name,
                   module->input->name);
      name_set_add(&found, symbol->name);
    }
  }
  FOR_EACH (name, duplicates)
    if (!name_set_has(&found, name))
      findings_add(&findings, function, name, NULL);
  return findings;
}

void diagnose_device_duplicate(const Evidence *evidence, Report *report) {
  Names duplicates = evidence->device->log.duplicates;
  if (!duplicates.count)
    return;
  FOR_EACH (finding, find_definitions(evidence->plan, duplicates)) {
    const char *kind = finding->cause, *it = finding_word(finding, "it", "them");
    Message *message = report_error(
        report, "device %s%s %s %s defined more than once", kind, finding_word(finding, "", "s"),
        strings_summary(finding->symbols), finding_word(finding, "is", "are"));
    message_line(message, "%s", finding_users(finding, "define"));
    message_line(message,
                 "fix: define %s in one file and declare %s%s in the others, or make %s inline", it,
                 it, kind == variable ? " extern" : "", it);
  }
}

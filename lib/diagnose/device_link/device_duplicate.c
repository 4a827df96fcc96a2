// Two modules define one device variable or function, as when a header has the definition.
#include "diagnose/finding.h"

static const char variable[] = "device variable", function[] = "device function",
                  kernel[] = "kernel";

static const char *kind_of(const Symbol *symbol) {
  if (symbol->flags & SYMBOL_KERNEL)
    return kernel;
  return symbol->flags & SYMBOL_FUNCTION ? function : variable;
}

static Findings find_definitions(const Plan *plan, Names duplicates) {
  NameSet wanted = {0}, found = {0};
  FOR_EACH (name, duplicates)
    name_set_add(&wanted, name);
  Findings findings = {0};
  FOR_EACH (module, plan->device.modules) {
    FOR_EACH (symbol, module_symbols(module)) {
      if (!name_set_has(&wanted, symbol->name) || !symbol_is_defined(symbol))
        continue;
      findings_add(&findings, kind_of(symbol), symbol->name, module->input->name);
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
  FOR_EACH (finding, find_definitions(evidence->plan, duplicates))
    finding_report_duplicate(report, finding, finding->cause,
                             finding->cause == kernel ? "static" : "inline");
}

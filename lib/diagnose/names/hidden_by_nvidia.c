// A shared library leaves a name undefined that one of NVIDIA's static libraries defines as hidden.
// No other file can export it then. Only GNU ld says so.
#include "base/file.h"
#include "diagnose/finding.h"

// NVIDIA's archive, or NULL.
static const Input *find_hider(const Plan *plan, Name name) {
  const Resolution *resolution = plan->resolution;
  Input *definer = resolution_binding(resolution, name).definer;
  if (!definer || !definer->archive || !family_of_input(definer) ||
      !(input_symbol(definer, name)->flags & SYMBOL_HIDDEN) ||
      ANY(shared, resolution->shared, input_defines(shared, name)) ||
      plan_supply(plan, name) != SUPPLY_NONE)
    return NULL;
  // The program that loads a shared output may bring the library's shared form.
  bool has_shared_form = family_of_input(definer) != family_os_layer;
  return plan->line.is_shared && has_shared_form ? NULL : definer->archive;
}

void diagnose_hidden_by_nvidia(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  Findings findings = {0};
  FOR_EACH (shared, FILTER(each, plan->resolution->shared, !family_of_input(each))) {
    FOR_EACH (symbol, shared->symbols) {
      const Input *archive = symbol_is_needed(symbol) ? find_hider(plan, symbol->name) : NULL;
      if (archive)
        findings_add(&findings, archive, symbol->name, shared->name);
    }
  }
  FOR_EACH (finding, findings) {
    const Input *archive = finding->cause;
    const char *what = format("%s hidden in %s, and cannot serve a shared library",
                              finding_word(finding, "is", "are"), path_name(archive->path));
    message_line(finding_report(evidence, report, finding, what),
                 "fix: link %s again with %s, as cudald -shared does",
                 strings_summary(finding->files), text_quote(archive->path));
  }
}

// A shared input holds modules that nothing will register.
#include "diagnose/finding.h"

static bool is_left_unregistered(const Plan *plan, const Symbol *symbol) {
  const char *id = text_after(name_text(symbol->name), REGISTER_PREFIX);
  if (!id || !symbol_is_needed(symbol))
    return false;
  // cudald's own registration is hidden, and another library's is for its own copy.
  Input *definer = resolution_binding(plan->resolution, symbol->name).definer;
  if (!definer)
    return plan_lacks(plan, symbol->name);
  return !definer->path ||
         (definer->kind == INPUT_SHARED && input_defines(definer, wrapper_of(id)));
}

void diagnose_open_library(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  FOR_EACH (shared, plan->resolution->shared) {
    size_t count = 0;
    FOR_EACH (symbol, shared->symbols)
      count += is_left_unregistered(plan, symbol);
    if (!count || plan->line.is_shared || !plan->settings->device_link)
      continue;
    Message *message = report_error(report, "%s was never device-linked", shared->name);
    message_line(message,
                 "it holds %s compiled with -dc, and no device link reads a shared library",
                 text_count(count, "module"));
    message_line(message, "fix: link it again with cudald -shared, or make it a static library");
  }
}

// Two shared inputs export one module's registrar, and the loader will bind both to the first.
#include "diagnose/finding.h"

static void warn(Report *report, const Input *first, const Input *second, const char *id) {
  Message *message = report_warning(report, WARN_LIBRARY_COLLISION,
                                    "%s and %s export the same module, and will collide",
                                    first->name, second->name);
  message_line(message, "both %s, so the kernels of one will not launch",
               module_id_may_be_runtime(id) ? "use dynamic parallelism" : format("hold %s", id));
  message_line(message, "fix: link either one with cudald -shared, which hides these names");
}

void diagnose_collision(const Evidence *evidence, Report *report) {
  Table exporters = {0};
  FOR_EACH (shared, FILTER(each, evidence->plan->resolution->shared, each->cuda)) {
    bool is_told = false;
    FOR_EACH (id, shared->cuda->covered) {
      const Input *first = table_get(&exporters, id);
      if (!first) {
        table_set(&exporters, id, shared);
      } else if (!is_told && first->inode != shared->inode &&
                 symbol_can_be_displaced(input_symbol(shared, registrar_of(id)))) {
        warn(report, first, shared, id);
        is_told = true;
      }
    }
  }
}

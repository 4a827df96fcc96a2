// Two shared inputs export one module's registrar, and the loader will bind both to the first.
#include "diagnose/finding.h"

void diagnose_collision(const Evidence *evidence, Report *report) {
  Inputs shared = FILTER(each, evidence->plan->resolution->shared, each->cuda);
  for (size_t i = 0; i < shared.count; i++) {
    for (size_t j = 0; j < i; j++) {
      const Input *first = shared.at[j], *second = shared.at[i];
      const char *id =
          FIND(each, first->cuda->covered, strings_contain(second->cuda->covered, each));
      if (!id || first->inode == second->inode)
        continue;
      Message *message = report_warning(report, WARN_LIBRARY_COLLISION,
                                        "%s and %s export the same module, and will collide",
                                        first->name, second->name);
      message_line(message, "both %s, so the kernels of one will not launch",
                   module_id_is_runtime(id) ? "use dynamic parallelism" : format("hold %s", id));
      message_line(message, "fix: link either one with cudald -shared, which hides these names");
      break;
    }
  }
}

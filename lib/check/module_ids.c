// Two modules have one id, so only one of them could be registered.
#include "check/checks.h"

void check_module_ids(const Plan *plan, Messages *messages) {
  NameMap seen = {0};
  FOR_EACH (object, plan->resolution->objects) {
    FOR_EACH (module, cuda_modules(object)) {
      const Module *other = name_map_get(&seen, module->wrapper);
      name_map_set(&seen, module->wrapper, module);
      if (!other)
        continue;
      Message *message = message_add(messages, ERROR, "%s and %s have the same module id",
                                     other->input->name, object->name);
      message_line(message, "nvcc makes the id, %s, from the source's path and first external name",
                   other->id);
      message_line(message, "fix: link only one of them, or compile each from a file of its own");
      return;
    }
  }
}

// What a device link cannot do unless cudald makes the final link too.
#include "check/checks.h"

static void check_sources(const Plan *plan, Messages *messages) {
  FOR_EACH (source, plan->resolution->sources.list) {
    if (!source->input && source->item->kind == ITEM_FILE)
      message_add(messages, ERROR, "cannot find %s", source->name);
    else if (source->input && source->input->kind == INPUT_UNKNOWN)
      message_of_damage(messages, source->name, "it is not an object or a library");
  }
  FOR_EACH (input, plan->resolution->damaged)
    message_of_damage(messages, input->name, input->damage);
}

void check_standalone(const Plan *plan, Messages *messages) {
  // For -r, the real linker judges the files.
  if (plan->facts->goal == GOAL_DEVICE_LINK)
    check_sources(plan, messages);
  const Module *clangs = FIND(each, plan->device.modules, !each->calls_registrar);
  if (clangs) {
    Message *message = message_add(messages, ERROR, "only a final link can take the GPU code of %s",
                                   clangs->input->name);
    message_line(message, "clang's new driver lists the kernels of a whole program in one table");
    message_line(message, "fix: leave this step out and link with cudald, or compile with "
                          "-fgpu-rdc --no-offload-new-driver");
  }
}

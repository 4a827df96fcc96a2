// A file, or the GPU code in it, cannot be read.
#include "check/checks.h"

// Without CUDA, the real linker says what it makes of a damaged file.
void check_files(const Plan *plan, Messages *messages) {
  Inputs damaged = plan->resolution->damaged;
  if (damaged.count && plan_involves_cuda(plan))
    message_as_warning(message_of_damage(messages, damaged.at[0]->name, damaged.at[0]->damage),
                       WARN_UNREADABLE_INPUT);
}

// A fatbin that cudald cannot read stops only a device link that would have to take it.
void check_fatbins(const Plan *plan, Messages *messages) {
  const Module *module = FIND(each, plan->device.modules, each->fatbin.damage && each->has_fatbin);
  const Input *object = FIND(each, plan->resolution->objects, each->cuda && each->cuda->damage);
  if (module)
    message_of_damage(messages, module->input->name, module->fatbin.damage);
  else if (object)
    message_as_warning(message_of_damage(messages, object->name, object->cuda->damage),
                       WARN_UNREADABLE_INPUT);
}

// nvlink has failed, and cudald could not read a module's code either.
#include "diagnose/finding.h"

void diagnose_damaged_code(const Evidence *evidence, Report *report) {
  if (!evidence->device->failure)
    return;
  FOR_EACH (module, evidence->plan->device.modules)
    if (module->is_unreadable)
      message_of_damage(&report->messages, module->input->name,
                        "the GPU code in its fatbin is damaged");
}

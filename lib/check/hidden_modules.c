// An object asks to be registered but shows no module, as when its fatbin is inside gcc's LTO IR.
#include "check/checks.h"

void check_hidden_modules(const Plan *plan, Messages *messages) {
  Inputs objects = {0};
  FOR_EACH (name, plan->resolution->undefined) {
    Input *referrer = resolution_binding(plan->resolution, name).referrer;
    if (referrer->kind == INPUT_OBJECT && text_starts(name_text(name), REGISTER_PREFIX) &&
        plan_lacks(plan, name))
      vec_push(&objects, referrer);
  }
  if (!objects.count || !plan->settings->device_link)
    return;
  bool is_lto = ANY(object, objects, object->is_lto);
  Message *message = message_add(messages, ERROR, "the device link cannot read the GPU code of %s",
                                 strings_summary(inputs_names(objects)));
  message_line(message, is_lto ? "host LTO keeps the fatbin (fatbinData) inside the compiler's IR"
                               : "the " MODULE_SECTION " section or its wrapper is missing");
  message_line(message, is_lto ? "fix: compile the .cu files with -Xcompiler -fno-lto"
                               : "fix: build it again");
}

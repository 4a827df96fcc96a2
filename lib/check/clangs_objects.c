// GPU code from clang's new offload driver that cudald cannot read, and clang has not linked.
#include "check/checks.h"
#include "format/gpu/offload.h"
#include "plan/prelinks.h"

// OpenMP's objects have records too, but launch no kernel through the runtime.
static bool has_unseen_kernels(Input *object) {
  return !object->cuda && symbols_find(object->symbols, name_of("__cudaPopCallConfiguration")) &&
         !symbols_find(object->symbols, name_of("__cudaRegisterFatBinary")) &&
         ANY(each, object->symbols, text_starts(name_text(each->name), OFFLOAD_RECORD_PREFIX));
}

static const char *obstacle_of(Input *object) {
  const Module *module = FIND(each, cuda_modules(object), !each->has_fatbin && each->fatbin.damage);
  if (module)
    return module->fatbin.damage;
  if (!has_unseen_kernels(object))
    return NULL;
  return object->is_lto ? "-flto keeps it inside the host's bitcode"
                        : "its section " OFFLOAD_SECTION " is missing, or of an unknown format";
}

void check_clangs_objects(const Plan *plan, Messages *messages) {
  Inputs objects = FILTER(each, plan->resolution->objects, obstacle_of(each));
  if (!objects.count || !plan->settings->device_link || plan_has_clangs_link(plan))
    return;
  Input *first = objects.at[0];
  Message *message = message_add(messages, ERROR, "cannot read the GPU code that clang put into %s",
                                 strings_summary(inputs_names(objects)));
  message_line(message, "%s: %s", first->name, obstacle_of(first));
  message_line(message, "fix: link with cudald clang++ --offload-link, or compile with %s",
               first->is_lto ? "-fno-lto" : "-fgpu-rdc --no-offload-new-driver");
}

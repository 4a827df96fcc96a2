// An object has kernels, and code for none of the GPUs that the link is for.
#include "device/prelink.h"
#include "diagnose/finding.h"

typedef struct {
  Archs gpus;
  bool are_named; // by a setting, as opposed to being the targets of the device links
  Prelinks prelinks;
} Purpose;

static Purpose find_purpose(const Plan *plan) {
  const Settings *settings = plan->settings;
  Purpose purpose = {settings->gpus.count ? settings->gpus : settings->archs,
                     .prelinks = prelinks_find(plan)};
  if ((purpose.are_named = purpose.gpus.count))
    return purpose;
  FOR_EACH (target, plan->targets)
    archs_add(&purpose.gpus, *target);
  // nvcc links libcudadevrt for its default GPU even where the user has no module.
  FOR_EACH (prelink, purpose.prelinks)
    if (ANY(module, prelink->modules, !family_of_input(module->input)))
      FOR_EACH (target, prelink_targets(prelink))
        archs_add(&purpose.gpus, *target);
  return purpose;
}

// A device link for sm_80 also serves the sm_86 that an object may be for.
static bool serves(const Purpose *purpose, const Fatbin *fatbin) {
  return ANY(gpu, purpose->gpus,
             fatbin_runs_on(fatbin, *gpu) ||
                 (!purpose->are_named && gpu->suffix != 'a' &&
                  ANY(code, fatbin->codes,
                      arch_same_family(code->arch, *gpu) && code->arch.number > gpu->number)));
}

static const Fatbin *find_useless(const Purpose *purpose, const Input *object) {
  if (!object->cuda || family_of_input(object) ||
      !symbols_find(object->symbols, name_of("__cudaRegisterFunction")))
    return NULL;
  FOR_EACH (prelink, purpose->prelinks) {
    const Module *module = FIND(each, prelink->modules, each->input == object);
    if (module && !serves(purpose, &module->fatbin) &&
        !ANY(image, prelink->link->cuda->images, serves(purpose, image)))
      return &module->fatbin;
  }
  return FIND(fatbin, object->cuda->programs, !serves(purpose, fatbin));
}

void diagnose_wrong_gpu(const Evidence *evidence, Report *report) {
  Purpose purpose = find_purpose(evidence->plan);
  Strings files = {0}, forms = {0};
  FOR_EACH (object, purpose.gpus.count ? evidence->plan->resolution->objects : (Inputs){0}) {
    const Fatbin *fatbin = find_useless(&purpose, object);
    if (fatbin) {
      vec_push(&files, object->name);
      strings_add_once(&forms, fatbin_forms(fatbin));
    }
  }
  if (!files.count)
    return;
  const char *gpus = strings_join(archs_names(purpose.gpus), " or ");
  Message *message = report_warning(report, WARN_WRONG_GPU, "the kernels of %s cannot run on %s",
                                    strings_summary(files), gpus);
  message_line(message, "%s for %s, and %s only %s",
               purpose.are_named ? "the link is" : "the device link is", gpus,
               files.count > 1 ? "they have" : "it has", strings_join(forms, "; "));
  message_line(message, "fix: compile %s with %s as well", files.count > 1 ? "them" : "it",
               arch_option(vec_last(purpose.gpus)));
}

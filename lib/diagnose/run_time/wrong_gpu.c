// An object has kernels, and no code for a GPU that the link is for.
#include "diagnose/finding.h"
#include "plan/prelinks.h"

// The kernels of one object.
typedef struct {
  const Input *object;
  const Fatbin *fatbin;
  const Prelink *prelink; // that they are in, or NULL for a whole program
} Kernels;

typedef VEC(Kernels) KernelsList;

typedef struct {
  Archs gpus;
  bool are_named; // by a setting, as opposed to being the targets of the device links
} Purpose;

static KernelsList find_kernels(const Plan *plan, Prelinks prelinks) {
  KernelsList list = {0};
  FOR_EACH (prelink, prelinks)
    FOR_EACH (module, prelink->modules)
      if (cuda_registers_kernels(module->input) && !family_of_input(module->input))
        vec_push(&list, (Kernels){module->input, &module->fatbin, prelink});
  FOR_EACH (object, plan->resolution->objects)
    if (cuda_registers_kernels(object) && !family_of_input(object))
      FOR_EACH (fatbin, object->cuda->programs)
        vec_push(&list, (Kernels){object, fatbin, NULL});
  return list;
}

// nvcc links libcudadevrt for its default GPU even where the user has no module.
static void add_targets(Archs *gpus, Prelinks prelinks, bool of_archives) {
  FOR_EACH (prelink, prelinks)
    if ((prelink->link->archive != NULL) == of_archives &&
        ANY(module, prelink->modules, !family_of_input(module->input)))
      FOR_EACH (target, prelink_targets(prelink))
        archs_add(gpus, *target);
}

// The targets of the output's own device links, as opposed to those that archives bring along.
static Archs own_targets(const Plan *plan, Prelinks prelinks) {
  Archs gpus = {0};
  vec_append(&gpus, plan->device_link.targets);
  add_targets(&gpus, prelinks, false);
  return gpus;
}

// A device link for sm_80 is also for the sm_86 that an object may have been compiled for.
static bool fatbin_serves(const Input *object, const Fatbin *fatbin, Purpose purpose) {
  if (fatbin->has_unknown || fatbin->damage)
    return true;
  Release release = cuda_release(object);
  FOR_EACH (gpu, purpose.gpus) {
    if (fatbin_choice(fatbin, *gpu, release))
      return true;
    if (!purpose.are_named &&
        ANY(code, fatbin->codes,
            code->arch.number > gpu->number && arch_runs_on(*gpu, code->arch, release)))
      return true;
  }
  return false;
}

static bool serves(const Kernels *kernels, Purpose purpose) {
  if (fatbin_serves(kernels->object, kernels->fatbin, purpose))
    return true;
  const Input *link = kernels->prelink ? kernels->prelink->link : NULL;
  return link && ANY(image, link->cuda->images, fatbin_serves(link, image, purpose));
}

// Returns whether there were any that do not serve.
static bool report_useless(Report *report, WarningKind kind, KernelsList list, Purpose purpose) {
  Strings files = {0}, forms = {0};
  FOR_EACH (kernels, list) {
    if (serves(kernels, purpose))
      continue;
    strings_add_once(&files, kernels->object->name);
    strings_add_once(&forms, fatbin_forms(kernels->fatbin));
  }
  if (!files.count)
    return false;
  const char *gpus = strings_join(archs_names(purpose.gpus), " or ");
  Message *message = report_warning(report, kind, "the kernels of %s cannot run on %s",
                                    strings_summary(files), gpus);
  message_line(message, "%s for %s, and %s only %s",
               purpose.are_named ? "the link is" : "the device link is", gpus,
               files.count > 1 ? "they have" : "it has", strings_join(forms, "; "));
  message_line(message, "fix: compile %s with %s as well", files.count > 1 ? "them" : "it",
               arch_option(vec_last(purpose.gpus)));
  return true;
}

// Kernels that serve only some of the GPUs may be ones that the program picks as it runs. A link
// must not warn falsely, so it also takes several kinds of general build in one file for a design.
static void check_each_gpu(Report *report, KernelsList list, Purpose purpose) {
  enum { FEWEST_DESIGNED_BUILDS = 3 };
  FOR_EACH (gpu, purpose.gpus) {
    Purpose one = {{gpu, 1, 1}, purpose.are_named};
    KernelsList general =
        MAP_IF(KernelsList, each, list, !fatbin_is_for_chosen_gpus(each->fatbin, *gpu), *each);
    Strings builds = {0};
    FOR_EACH (kernels, general)
      strings_add_once(&builds, fatbin_forms(kernels->fatbin));
    if (!ANY(kernels, list, serves(kernels, one)))
      report_useless(report, WARN_MISSING_KERNELS, list, one);
    else if (builds.count < FEWEST_DESIGNED_BUILDS)
      report_useless(report, WARN_MISSING_KERNELS, general, one);
  }
}

void diagnose_wrong_gpu(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  const Settings *settings = plan->settings;
  Prelinks prelinks = prelinks_find(plan);
  KernelsList list = find_kernels(plan, prelinks);
  Archs named = settings->gpus.count ? settings->gpus : settings->archs;
  Archs own = own_targets(plan, prelinks);
  Purpose purpose = {named.count ? named : own, named.count};
  if (!purpose.gpus.count)
    add_targets(&purpose.gpus, prelinks, true);
  if (!purpose.gpus.count || report_useless(report, WARN_WRONG_GPU, list, purpose))
    return;
  if (settings->gpus.count) {
    check_each_gpu(report, list, purpose);
  } else if (own.count) {
    KernelsList prelinked =
        MAP_IF(KernelsList, each, list, each->prelink && each->prelink->link->archive, *each);
    check_each_gpu(report, prelinked, purpose);
  }
}

// The driver takes one form of code from each fatbin: the newest machine code that runs on the GPU,
// or else the newest PTX. It looks into a module's own fatbin only if the image has nothing for the
// GPU. So a module's code is dead for an architecture that its image has. And where the gpus
// setting names all the GPUs, whatever none of them would take is dead too, in any fatbin.
#include "rewrite/dead_code.h"

#include "plan/prelinks.h"
#include "plan/query.h"

typedef struct {
  const Plan *plan;
  NameMap linked;   // wrapper → module of cudald's own device link
  NameMap coverage; // registrar → prelink
  bool counts_prelinked;
  const Input *latest; // the prelink that was last asked about
  Archs latest_targets;
} DeviceLinks;

static void cut(DeadCode *found, const Fatbin *fatbin, Codes dead) {
  Splices removals = fatbin_removals(fatbin, dead);
  if (removals.count)
    vec_push(&found->cuts, (Cut){fatbin->offset, removals});
  found->has_more |= fatbin->has_unknown && dead.count;
  free(dead.at);
}

static void keep_for(DeadCode *found, const Fatbin *fatbin, Archs gpus) {
  Release release = cuda_release(found->object);
  cut(found, fatbin,
      MAP_IF(Codes, code, fatbin->codes,
             !ANY(gpu, gpus, code_is_chosen(fatbin, code, *gpu, release)), code));
}

// Those of a module's image. `prelink` is NULL for cudald's own.
static Archs targets_of(DeviceLinks *links, const Input *prelink) {
  if (!prelink)
    return links->plan->device_link.targets;
  if (links->latest != prelink)
    links->latest_targets = prelink_common_targets(links->latest = prelink);
  return links->latest_targets;
}

static bool image_serves(DeviceLinks *links, const Input *prelink, Arch gpu) {
  Release release =
      prelink ? cuda_release(prelink) : toolkit_release_for(plan_toolkit(links->plan), gpu);
  return ANY(target, targets_of(links, prelink), arch_runs_on(*target, gpu, release));
}

// An image for sm_100a does not serve the later GPUs that a module's sm_100 does.
static bool is_in_image(Archs targets, const Code *code) {
  return code->kind != CODE_PTX &&
         ANY(target, targets,
             target->number == code->arch.number &&
                 (target->suffix != 'a' || code->arch.suffix == 'a' || code->kind == CODE_LTO));
}

static void trim_module(DeviceLinks *links, const Module *module, DeadCode *found) {
  const Plan *plan = links->plan;
  const Fatbin *fatbin = &module->fatbin;
  Archs gpus = plan->settings->gpus;
  bool is_linked = name_map_get(&links->linked, module->wrapper) == module;
  Input *prelink = is_linked ? NULL : name_map_get(&links->coverage, module->registrar);
  if (!gpus.count) {
    if (is_linked || (prelink && links->counts_prelinked))
      cut(found, fatbin,
          MAP_IF(Codes, code, fatbin->codes, is_in_image(targets_of(links, prelink), code), code));
  } else if (is_linked || prelink) {
    keep_for(found, fatbin, MAP_IF(Archs, gpu, gpus, !image_serves(links, prelink, *gpu), *gpu));
  } else {
    // It awaits a later device link, which may be by any toolkit.
    cut(found, fatbin, MAP_IF(Codes, code, fatbin->codes, !code_may_supply(code, gpus), code));
  }
}

static bool has_fatbins(const Cuda *cuda) {
  return cuda->programs.count || cuda->images.count ||
         ANY(module, cuda->modules, module->is_in_output);
}

DeadCodes dead_code_find(const Plan *plan, bool counts_prelinked) {
  DeviceLinks links = {plan, modules_by_wrapper(plan->device.modules), prelink_coverage(plan),
                       .counts_prelinked = counts_prelinked};
  Archs gpus = plan->settings->gpus;
  DeadCodes all = {0};
  FOR_EACH (object, FILTER(each, plan->resolution->objects, each->cuda)) {
    DeadCode found = {.object = object};
    FOR_EACH (module, object->cuda->modules)
      if (module->is_in_output)
        trim_module(&links, module, &found);
    if (gpus.count) {
      FOR_EACH (fatbin, object->cuda->programs)
        keep_for(&found, fatbin, gpus);
      FOR_EACH (fatbin, object->cuda->images)
        keep_for(&found, fatbin, gpus);
    }
    found.is_compressed = plan->settings->compress && object->path && has_fatbins(object->cuda);
    if (found.cuts.count || found.has_more || found.is_compressed)
      vec_push(&all, found);
  }
  free(links.linked.at);
  return all;
}

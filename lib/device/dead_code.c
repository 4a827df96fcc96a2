// The driver takes one form of code from each fatbin: the newest machine code that runs on the GPU,
// or else the newest PTX. It looks into a module's own fatbin only if the image has nothing for the
// GPU. So a module's code is dead for an architecture that cudald's image has. And where the gpus
// setting names all the GPUs, whatever none of them would take is dead too, in any fatbin.
#include "device/choice.h"
#include "device/prelink.h"

typedef struct {
  const Plan *plan;
  NameMap linked;   // wrapper → module of cudald's own device link
  NameMap coverage; // registrar → prelink
} DeviceLinks;

static bool is_first_choice(const Fatbin *fatbin, const Code *code, Arch gpu) {
  return code_runs_on(code, gpu) &&
         !ANY(other, fatbin->codes,
              code_runs_on(other, gpu) &&
                  (other->kind == code->kind ? other->arch.number > code->arch.number
                                             : other->kind == CODE_MACHINE));
}

// Those of the setting that have no machine code in an image for these targets.
static Archs unserved_gpus(const Plan *plan, Archs targets) {
  return MAP_IF(Archs, gpu, plan->settings->gpus,
                !ANY(target, targets, code_runs_on(&(Code){CODE_MACHINE, .arch = *target}, *gpu)),
                *gpu);
}

// A concatenated entry has several forms, and goes only if all of them are dead.
static void cut(Cuts *cuts, const Fatbin *fatbin, Codes dead) {
  FOR_EACH (code, fatbin->has_unknown ? (Codes){0} : dead) {
    uint64_t start = fatbin->offset + code->entry_offset;
    if ((!cuts->count || vec_last(*cuts).start != start) &&
        (!code_is_part(code) ||
         ALL(other, fatbin->codes,
             other->entry_offset != code->entry_offset || vec_contains(dead, other))))
      vec_push(cuts, (Cut){fatbin->offset, start, start + code->entry_size});
  }
  free(dead.at);
}

static void keep_for(Cuts *cuts, const Fatbin *fatbin, Archs gpus) {
  cut(cuts, fatbin,
      MAP_IF(Codes, code, fatbin->codes, !ANY(gpu, gpus, is_first_choice(fatbin, code, *gpu)),
             code));
}

// An image for sm_100a does not serve the later GPUs that a module's sm_100 does.
static bool is_in_image(const Plan *plan, const Code *code) {
  return code->kind != CODE_PTX &&
         ANY(target, plan->targets,
             target->number == code->arch.number &&
                 (target->suffix != 'a' || code->arch.suffix == 'a' || code->kind == CODE_LTO));
}

static void trim_module(const DeviceLinks *links, const Module *module, Cuts *cuts) {
  const Plan *plan = links->plan;
  const Fatbin *fatbin = &module->fatbin;
  Archs gpus = plan->settings->gpus;
  bool is_linked = name_map_get(&links->linked, module->wrapper) == module;
  Input *prelink = name_map_get(&links->coverage, module->registrar);
  if (gpus.count && (is_linked || prelink)) {
    Archs targets = is_linked ? plan->targets : prelink_targets(&(Prelink){.link = prelink});
    keep_for(cuts, fatbin, unserved_gpus(plan, targets));
    return;
  }
  // Any other module awaits a later device link, which may take any form that can supply a GPU.
  cut(cuts, fatbin,
      MAP_IF(Codes, code, fatbin->codes,
             is_linked
                 ? is_in_image(plan, code)
                 : gpus.count && !ANY(gpu, gpus, code_supplies(code, (Arch){gpu->number, 'a'})),
             code));
}

Trims dead_code_find(const Plan *plan) {
  DeviceLinks links = {plan, modules_by_wrapper(plan->modules), prelink_coverage(plan)};
  Archs gpus = plan->settings->gpus;
  Trims trims = {0};
  // The linker takes the GPU code of an LTO object from its IR.
  FOR_EACH (object, FILTER(each, plan->resolution->objects, each->cuda && !each->is_lto)) {
    Cuts cuts = {0};
    FOR_EACH (module, object->cuda->modules)
      if (module->is_in_output)
        trim_module(&links, module, &cuts);
    FOR_EACH (fatbin, gpus.count ? object->cuda->programs : (Fatbins){0})
      keep_for(&cuts, fatbin, gpus);
    FOR_EACH (fatbin, gpus.count ? object->cuda->images : (Fatbins){0})
      keep_for(&cuts, fatbin, gpus);
    if (cuts.count)
      vec_push(&trims, (Trim){object, cuts});
  }
  free(links.linked.at);
  return trims;
}

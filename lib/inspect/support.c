#include "inspect/support.h"

#include <sys/param.h>

const Arch future_gpu = {.number = 990};

Archs gpus_for_machine(uint16_t machine) {
  static const unsigned cards[] = {35, 37, 50, 52, 60, 61, 70, 75, 80, 86, 89, 90, 100, 103, 120};
  static const unsigned chips[] = {53, 62, 72, 87, 110, 121};
  Archs gpus = {0};
  for (size_t i = 0; i < COUNT_OF(cards); i++)
    archs_add(&gpus, (Arch){.number = cards[i]});
  for (size_t i = 0; i < COUNT_OF(chips) && machine == EM_AARCH64; i++)
    archs_add(&gpus, (Arch){.number = chips[i]});
  return gpus;
}

// A module that is yet to be linked may be there for its device functions.
Batches batches_that_count(const Inventory *inventory) {
  return MAP_IF(Batches, each, inventory->batches,
                each->kernels.count || (each->role == ROLE_MODULE && !inventory->is_linked), each);
}

static const Fatbin *fatbin_of(const Batch *batch) {
  return &batch->pieces.at[0].fatbin;
}

// Where an image has no code for the GPU, the driver links the modules' own at start-up.
static bool modules_serve(const Inventory *inventory, Arch gpu) {
  FOR_EACH (batch, inventory->batches) {
    const Fatbin *fatbin = fatbin_of(batch);
    bool may_run = fatbin->has_unknown || fatbin_choice(fatbin, gpu, inventory->release);
    if (batch->role == ROLE_MODULE && !may_run)
      return false;
  }
  return inventory_has(inventory, ROLE_MODULE);
}

static bool is_native(const Inventory *inventory, const Batch *batch, Arch gpu) {
  const Code *choice = fatbin_choice(fatbin_of(batch), gpu, inventory->release);
  return choice && choice->kind == CODE_MACHINE;
}

// A module may have no code for a GPU that an image serves. Either cudald has cut that code out as
// dead, which is well, or the module never had any and nvlink skipped it. cudald cuts it from all
// the modules of an image. So it was skipped only if another module still has such code, and there
// is no second image that the other could belong to.
static bool has_given_way_to_image(const Inventory *inventory, Arch gpu) {
  size_t images = 0;
  bool has_untrimmed_module = false;
  FOR_EACH (batch, inventory->batches) {
    if (!is_native(inventory, batch, gpu))
      continue;
    if (batch->role == ROLE_IMAGE && batch->kernels.count)
      images += batch->pieces.count;
    has_untrimmed_module |= batch->role == ROLE_MODULE;
  }
  return inventory->is_linked && images && (images > 1 || !has_untrimmed_module);
}

Support batch_support(const Inventory *inventory, const Batch *batch, Arch gpu) {
  const Fatbin *fatbin = fatbin_of(batch);
  if (is_native(inventory, batch, gpu))
    return SUPPORT_NATIVE;
  if (batch->role == ROLE_MODULE) {
    if (has_given_way_to_image(inventory, gpu))
      return SUPPORT_NATIVE;
    if (!ANY(code, fatbin->codes, code_serves(code, gpu_as_target(gpu), inventory->release)))
      return SUPPORT_NONE;
    // LTO code, or PTX for an older target, became machine code only if an image has some.
    bool is_in_image =
        inventory->is_linked && ANY(image, inventory->batches,
                                    image->role == ROLE_IMAGE && is_native(inventory, image, gpu));
    return is_in_image ? SUPPORT_NATIVE : SUPPORT_COMPILED;
  }
  bool can_be_compiled = fatbin_choice(fatbin, gpu, inventory->release) ||
                         (batch->role == ROLE_IMAGE && modules_serve(inventory, gpu));
  return can_be_compiled ? SUPPORT_COMPILED : SUPPORT_NONE;
}

bool batch_is_for_others(const Inventory *inventory, const Batch *batch, Arch gpu) {
  return inventory->family || fatbin_is_for_chosen_gpus(fatbin_of(batch), gpu);
}

// A file is as good as the worst of its general batches. With none, it is as good as its best.
Support inventory_support(const Inventory *inventory, Arch gpu) {
  Batches batches = batches_that_count(inventory);
  Support worst = SUPPORT_NATIVE, best = SUPPORT_NONE;
  FOR_EACH (batch, batches) {
    Support own = batch_support(inventory, batch, gpu);
    best = MAX(best, own);
    if (!batch_is_for_others(inventory, batch, gpu))
      worst = MIN(worst, own);
  }
  free(batches.at);
  return batches.count ? MIN(worst, best) : SUPPORT_NATIVE;
}

#include "inspect/support.h"

#include "toolkit/library.h"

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
  return inventory_has(inventory, ROLE_MODULE) &&
         ALL(each, inventory->batches,
             each->role != ROLE_MODULE || fatbin_runs_on(fatbin_of(each), gpu));
}

static bool is_native(const Batch *batch, Arch gpu) {
  return ANY(code, fatbin_of(batch)->codes, code->kind == CODE_MACHINE && code_runs_on(code, gpu));
}

// A module with no code for a GPU that an image has was either skipped by nvlink, or has lost that
// code as dead. It shows the first only beside others of the one image that still have theirs.
static bool has_given_way_to_image(const Inventory *inventory, Arch gpu) {
  size_t images = 0;
  FOR_EACH (each, inventory->batches)
    if (each->role == ROLE_IMAGE && each->kernels.count && is_native(each, gpu))
      images += each->pieces.count;
  return inventory->is_linked && images &&
         (images > 1 ||
          !ANY(each, inventory->batches, each->role == ROLE_MODULE && is_native(each, gpu)));
}

Support batch_support(const Inventory *inventory, const Batch *batch, Arch gpu) {
  const Fatbin *fatbin = fatbin_of(batch);
  if (is_native(batch, gpu) ||
      (batch->role == ROLE_MODULE && has_given_way_to_image(inventory, gpu)))
    return SUPPORT_NATIVE;
  if (batch->role == ROLE_MODULE &&
      ANY(code, fatbin->codes, code_supplies(code, (Arch){gpu.number, 'a'})))
    return inventory->is_linked && inventory_has(inventory, ROLE_IMAGE) ? SUPPORT_NATIVE
                                                                        : SUPPORT_COMPILED;
  return ANY(code, fatbin->codes, code_runs_on(code, gpu)) ||
                 (batch->role == ROLE_IMAGE && modules_serve(inventory, gpu))
             ? SUPPORT_COMPILED
             : SUPPORT_NONE;
}

bool inventory_dispatches(const Inventory *inventory) {
  size_t builds = 0;
  FOR_EACH (batch, batches_that_count(inventory))
    builds += batch->role == ROLE_PROGRAM;
  return family_of_input(inventory->file) || builds >= FEWEST_DISPATCHED_BUILDS;
}

// A file is as good as its worst batch, or as its best if it dispatches.
Support inventory_support(const Inventory *inventory, Arch gpu) {
  Batches batches = batches_that_count(inventory);
  bool dispatches = batches.count && inventory_dispatches(inventory);
  Support support = dispatches ? SUPPORT_NONE : SUPPORT_NATIVE;
  FOR_EACH (batch, batches) {
    Support own = batch_support(inventory, batch, gpu);
    support = dispatches ? MAX(support, own) : MIN(support, own);
  }
  free(batches.at);
  return support;
}

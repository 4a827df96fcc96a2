// Which GPUs the code of a file supports.
#pragma once

#include "inspect/inventory.h"

// From the worst to the best.
typedef enum {
  SUPPORT_NONE,
  SUPPORT_COMPILED, // the driver, or for an object the device link, first compiles or links the
                    // code
  SUPPORT_NATIVE,
} Support;

typedef VEC(const Batch *) Batches;

// The batches that a GPU has to run. Many have no kernel, such as the one that nvcc adds to a link.
Batches batches_that_count(const Inventory *inventory);
Support batch_support(const Inventory *inventory, const Batch *batch, Arch gpu);
// Whether host code is taken to keep this GPU away from the batch if it has no code for it.
// NVIDIA's libraries do that for any batch.
bool batch_is_for_others(const Inventory *inventory, const Batch *batch, Arch gpu);
Support inventory_support(const Inventory *inventory, Arch gpu);

// The GPUs that can stand beside this CPU, in rising order.
Archs gpus_for_machine(uint16_t machine);
// Stands for all that are yet to come.
extern const Arch future_gpu;

#include "inspect/stops.h"

#include "toolkit/glance.h"
#include "toolkit/library.h"

enum { MOST_BATCHES_SHOWN = 4 };

static const char *describe(const Inventory *inventory, const Batch *batch) {
  Strings kernels = MAP(Strings, name, batch->kernels, text_demangle(name_text(name)));
  const char *place = batch->holder->archive ? format(" in %s", batch->holder->member_name) : "";
  const char *what = kernels.count ? kernels.at[0] : "the module";
  bool has_more = kernels.count > 1 || (batch->pieces.count > 1 && !inventory->is_linked);
  return format("%s%s%s only %s", what, place, has_more ? " and more have" : " has", batch->forms);
}

static void check_gpu(Inspection *inspection, const Inventory *inventory, Arch gpu) {
  Batches lacking =
      FILTER(each, batches_that_count(inventory), !batch_support(inventory, each, gpu));
  const char *path = inventory == inspection->inventory ? inspection->path : inventory->file->path;
  const Family *family = family_of_input(inventory->file);
  if (!lacking.count)
    return;
  if (inventory_support(inventory, gpu)) {
    if (!family)
      message_add(&inspection->notes, NOTE,
                  "some kernels of %s have no code for %s, and are taken to be for other GPUs",
                  path, arch_name(gpu));
    return;
  }
  Message *message = warning_add(
      &inspection->stops, WARN_WRONG_GPU, "%s has no code for %s%s", path, arch_name(gpu),
      lacking.count < batches_that_count(inventory).count ? " in some kernels" : "");
  if (family) {
    message_line(message, "fix: use a release of %s that supports this GPU", family->title);
    return;
  }
  FOR_EACH (batch, lacking)
    if (message->lines.count < MOST_BATCHES_SHOWN)
      message_line(message, "%s", describe(inventory, batch));
  message_line(message, "fix: compile and link with %s as well", arch_option(gpu));
}

static void check_driver(Inspection *inspection, Inventories inventories,
                         const Destination *destination) {
  Release needed = inspection->driver;
  FOR_EACH (inventory, inventories)
    if (inventory->is_linked && inventory->ptx_release > needed &&
        ANY(gpu, destination->gpus, inventory_support(inventory, *gpu) == SUPPORT_COMPILED))
      needed = inventory->ptx_release;
  if (!destination->driver || destination->driver >= needed)
    return;
  Message *message = warning_add(&inspection->stops, WARN_OLD_DRIVER,
                                 "the GPU driver is too old for %s", inspection->path);
  message_line(message, "it serves CUDA %s, and the %s needs CUDA %s",
               release_name(destination->driver), needed > inspection->driver ? "PTX" : "file",
               release_name(needed));
  message_line(message, "fix: update the driver, or build with CUDA %s",
               release_name(destination->driver));
}

void stops_find(Inspection *inspection, Inventories inventories, const Destination *destination) {
  FOR_EACH (inventory, inventories) {
    if (inventory->damage)
      message_line(warning_add(&inspection->stops, WARN_UNREADABLE_INPUT, "cannot read %s: %s",
                               inventory->file->path, inventory->damage),
                   "fix: build or install it again");
    if (inventory->has_clangs_kernels && file_lost_kernels(inventory->file->path))
      vec_push(&inspection->stops, warning_of_lost_kernels(inventory->file->path));
    FOR_EACH (gpu, destination->gpus)
      check_gpu(inspection, inventory, *gpu);
  }
  check_driver(inspection, inventories, destination);
  const Inventory *own = inspection->inventory;
  if (own->has_unread)
    message_add(&inspection->notes, NOTE,
                "some of its GPU code is of a kind that cudald cannot read");
  if (!own->is_linked && inventory_has(own, ROLE_MODULE) && !inventory_has(own, ROLE_IMAGE))
    message_add(&inspection->notes, NOTE, "it was compiled with -dc, so it needs a device link");
}

#include "inspect/stops.h"

#include "base/file.h"
#include "inspect/reach.h"
#include "toolkit/glance.h"

enum { MOST_BATCHES_SHOWN = 4 };

// The GPUs for which the same batches fall short in the same way.
typedef struct {
  Support support; // of the file. SUPPORT_NATIVE if only paths for other GPUs lack code
  Batches batches;
  Archs gpus;
} Gap;

typedef VEC(Gap) Gaps;

static Gap find_gap(const Inventory *inventory, Arch gpu) {
  Support support = inventory_support(inventory, gpu);
  Batches all = batches_that_count(inventory);
  Support short_of = support == SUPPORT_COMPILED ? SUPPORT_COMPILED : SUPPORT_NONE;
  Batches lacking = FILTER(each, all, batch_support(inventory, each, gpu) == short_of);
  Batches general = FILTER(each, lacking, !batch_is_for_others(inventory, each, gpu));
  return (Gap){support, .batches = general.count ? general : lacking};
}

static bool are_alike(const Gap *a, const Gap *b) {
  if (a->support != b->support || a->support == SUPPORT_NATIVE)
    return a->support == b->support;
  return a->batches.count == b->batches.count &&
         ALL(batch, a->batches, vec_contains(b->batches, batch));
}

static Gaps find_gaps(const Inventory *inventory, Archs gpus) {
  Gaps gaps = {0};
  FOR_EACH (gpu, gpus) {
    Gap gap = find_gap(inventory, *gpu);
    if (!gap.batches.count)
      continue;
    Gap *known = FIND(each, gaps, are_alike(each, &gap));
    if (!known)
      vec_push(&gaps, gap);
    archs_add(known ? &known->gpus : &vec_last(gaps).gpus, *gpu);
  }
  return gaps;
}

static const char *describe(const Batch *batch) {
  const Census *census = batch_census(batch);
  const Input *holder = census->kernels ? census->holder : batch->holder;
  const char *place = holder->archive ? format(" in %s", holder->member_name) : "";
  const char *name = census->kernels ? text_short_name(name_text(census->largest)) : "the module";
  if (census->kernels < 2)
    return format("%s%s has only %s", name, place, batch->forms);
  return format("%zu kernels have only %s; the largest is %s%s", census->kernels, batch->forms,
                name, place);
}

static void explain_gap(Message *message, const Inventory *inventory, const Gap *gap) {
  if (inventory->family) {
    message_line(message, "fix: use a release of %s that supports this GPU",
                 inventory->family->title);
    return;
  }
  FOR_EACH (batch, gap->batches)
    if (message->lines.count < MOST_BATCHES_SHOWN)
      message_line(message, "%s", describe(batch));
  if (gap->batches.count > MOST_BATCHES_SHOWN)
    message_line(message, "and so do those of %s",
                 text_count(gap->batches.count - MOST_BATCHES_SHOWN, "more build"));
  message_line(message, "fix: compile and link with %s as well",
               strings_join(MAP(Strings, gpu, gap->gpus, arch_option(*gpu)), " "));
}

static void report_gap(Remarks *remarks, const char *path, const Inventory *inventory,
                       const Gap *gap, const Destination *destination) {
  const char *gpus = strings_join(archs_names(gap->gpus), " or ");
  if (gap->support == SUPPORT_NONE) {
    bool is_partial = gap->batches.count < batches_that_count(inventory).count;
    Message *message = warning_add(NULL, WARN_WRONG_GPU, "%s has no code for %s%s", path, gpus,
                                   is_partial ? " in some kernels" : "");
    explain_gap(remarks_add(remarks, destination, STOP, message), inventory, gap);
  } else if (inventory->family) {
    return;
  } else if (gap->support == SUPPORT_NATIVE) {
    remarks_add(
        remarks, destination, ONLY_NOTE,
        message_add(NULL, NOTE,
                    "some kernels of %s have no code for %s, and are taken to be for other GPUs",
                    path, gpus));
  } else if (destination->is_strict && inventory->is_linked) {
    Message *message =
        warning_add(NULL, WARN_PTX_ONLY,
                    "%s has only PTX for %s, which the driver must first compile", path, gpus);
    explain_gap(remarks_add(remarks, destination, STOP, message), inventory, gap);
  }
}

static void check_driver(Remarks *remarks, const Inspection *file, Archs gpus,
                         const Destination *destination) {
  GpuDriver driver = destination->driver;
  Release needed = reach_driver_for(file, gpus);
  if (!driver.release || driver.release >= needed)
    return;
  if (gpu_driver_may_serve_more(driver)) {
    remarks_add(remarks, destination, ONLY_NOTE,
                message_add(NULL, NOTE,
                            "cudald does not know whether driver %u serves CUDA %s; "
                            "give driver as a CUDA release",
                            driver.series, release_name(needed)));
    return;
  }
  Message *message =
      warning_add(NULL, WARN_OLD_DRIVER, "the GPU driver is too old for %s", file->path);
  remarks_add(remarks, destination, STOP, message);
  message_line(message, "%s serves CUDA %s, and the file needs %s: %s",
               driver.series ? format("driver %u", driver.series) : "it",
               release_name(driver.release), gpu_driver_name((GpuDriver){.release = needed}),
               needed > file->reach.driver ? "its PTX is that new" : file->reach.driver_cause);
  message_line(message, "fix: update the driver, or build with CUDA %s",
               release_name(driver.release));
}

void stops_find_misfits(Remarks *remarks, const Inspection *file, Archs gpus,
                        const Destination *destination) {
  FOR_EACH (inventory, file->inventories) {
    const char *path = inventory == file->inventory ? file->path : inventory->file->path;
    if (inventory != file->inventory && strstr(path, "/../"))
      path = path_plain(path);
    FOR_EACH (gap, find_gaps(inventory, gpus))
      report_gap(remarks, path, inventory, gap, destination);
  }
  check_driver(remarks, file, gpus, destination);
}

static void check_runtimes(Remarks *remarks, const Inspection *file,
                           const Destination *destination) {
  Strings runtimes =
      MAP_IF(Strings, each, file->dependencies, each->family == family_runtime, each->name);
  if (runtimes.count < 2)
    return;
  Message *message = warning_add(NULL, WARN_TWO_RUNTIMES, "%s loads more than one runtime: %s",
                                 file->path, strings_summary(runtimes));
  message_line(message, "a kernel that is registered with one cannot be launched through another");
  remarks_add(remarks, destination, ONLY_NOTE, message);
}

void stops_find_faults(Remarks *remarks, const Inspection *file, const Destination *destination) {
  FOR_EACH (inventory, file->inventories) {
    const char *path = inventory->file->path;
    if (inventory->damage)
      message_line(remarks_add(remarks, destination, STOP,
                               warning_add(NULL, WARN_UNREADABLE_INPUT, "cannot read %s: %s", path,
                                           inventory->damage)),
                   "fix: build or install it again");
    if (inventory->has_clangs_kernels && file_lost_kernels(path))
      remarks_add(remarks, destination, STOP, warning_of_lost_kernels(path));
  }
  check_runtimes(remarks, file, destination);
  const Inventory *own = file->inventory;
  if (own->has_unread)
    message_add(&remarks->notes, NOTE, "some GPU code of %s is of a kind that cudald cannot read",
                file->path);
  if (!own->is_linked && inventory_has(own, ROLE_MODULE) && !inventory_has(own, ROLE_IMAGE))
    message_add(&remarks->notes, NOTE, "%s was compiled with -dc, so it needs a device link",
                file->path);
}

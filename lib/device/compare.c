// A difference between two images proves nothing if the way in which nvlink was run could explain
// it:
//
// - nvlink only copies machine code, up to sm_90. From PTX and LTO IR, and for later architectures,
//   it makes the code itself, which then depends on its options.
// - Which kernels and variables it keeps depends on its options and on the other objects that it
//   was given. That moves the constants, and so changes the instructions that read them.
#include "device/compare.h"

enum { FIRST_RECOMPILED_ARCH = 100 };

// These are what nvcc and CMake pass, and options that only affect messages.
static bool has_own_options(const LinkedCubin *cubin) {
  return ANY(word, cubin->nvlink_options,
             *word == '-' &&
                 !text_matches(
                     word, "-arch -cpu-arch -m -[lLgvw] -lto -dlto -nvvmpath -shared -host-ccbin "
                           "-report-arch -Werror -disable-infos -extrawarn -suppress-*-warning "
                           "-dump-callgraph* -ignore-host-info -use-host-info"));
}

static bool can_be_remade(const DeviceJob *job, const LinkedCubin *old) {
  bool used_lto =
      strings_contain(old->nvlink_options, "-lto") || strings_contain(old->nvlink_options, "-dlto");
  bool is_copied = old->arch.number < FIRST_RECOMPILED_ARCH && !used_lto;
  FOR_EACH (module, job->modules) {
    if (!module_supplies(module, old->arch))
      return false;
    is_copied &= !device_compiles(job, module, old->arch);
  }
  return old->is_readable && (is_copied || (old->nvlink_release && !has_own_options(old) &&
                                            used_lto == device_uses_lto(job, old->arch)));
}

static const LinkedCubin *cubin_for(LinkedCubins cubins, Arch target) {
  return FIND(cubin, cubins,
              cubin->arch.number == target.number && cubin->arch.suffix == target.suffix);
}

static bool is_same(const LinkedCubin *old, const LinkedCubin *fresh) {
  return fresh && fresh->digest == old->digest;
}

static bool keeps_the_same(const LinkedCubin *a, const LinkedCubin *b) {
  return cubin_includes(a, b) && cubin_includes(b, a);
}

// `pruned` has the least that nvlink keeps unless it is told otherwise, and `whole` has everything.
static bool proves_change(const DeviceJob *job, const LinkedCubin *old, const LinkedCubin *pruned,
                          const LinkedCubin *whole, bool is_older) {
  if (!pruned || !whole || is_same(old, pruned) || is_same(old, whole))
    return false;
  if (keeps_the_same(old, pruned) || keeps_the_same(old, whole))
    return true;
  bool had_no_options = old->nvlink_release ? !has_own_options(old) : is_older;
  return (had_no_options && !cubin_includes(old, pruned)) ||
         (!device_uses_lto(job, old->arch) && !cubin_includes(whole, old));
}

static LinkedCubins comparable_cubins(const DeviceJob *job, const Prelink *prelink) {
  return MAP_IF(LinkedCubins, cubin, prelink->cubins, can_be_remade(job, cubin), *cubin);
}

DeviceJob compare_job(const Plan *plan, const Prelink *prelink) {
  DeviceJob job = {.catalog = plan->catalog,
                   .modules = prelink->modules,
                   .prunes = true,
                   .is_debug = fatbin_is_debug(&prelink->link->cuda->images.at[0])};
  FOR_EACH (cubin, comparable_cubins(&job, prelink))
    archs_add(&job.targets, cubin->arch);
  return job;
}

bool compare_is_same(const Prelink *prelink, const DeviceJob *job, const DeviceResult *pruned) {
  LinkedCubins fresh = image_read(pruned->image);
  return ALL(old, comparable_cubins(job, prelink), is_same(old, cubin_for(fresh, old->arch)));
}

bool compare_is_stale(const Prelink *prelink, const DeviceJob *job, const DeviceResult *pruned,
                      const DeviceResult *whole) {
  LinkedCubins old = comparable_cubins(job, prelink);
  // The modules now call something that none of them has.
  if (pruned->failure)
    return pruned->log.undefined.count && !has_own_options(old.at);
  LinkedCubins least = image_read(pruned->image);
  LinkedCubins most = whole->failure ? least : image_read(whole->image);
  return ANY(cubin, old,
             proves_change(job, cubin, cubin_for(least, cubin->arch), cubin_for(most, cubin->arch),
                           prelink->is_older));
}

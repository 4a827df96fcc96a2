// A difference between the images proves nothing if the way that nvlink was run could explain it:
//
// - nvlink only copies machine code, up to sm_90. From PTX and LTO IR, and for later architectures,
//   it makes the code itself, which then depends on its options.
// - Which kernels and variables it keeps depends on its options and on the other objects that it
//   was given. That moves the constants, and so changes the instructions that read them.
#include "device/compare.h"

#include "target/cpu.h"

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
  return FIND(cubin, cubins, arch_equal(cubin->arch, target));
}

static bool is_same(const LinkedCubin *old, const LinkedCubin *fresh) {
  return fresh && fresh->digest == old->digest;
}

static bool keeps_the_same(const LinkedCubin *a, const LinkedCubin *b) {
  return cubin_includes(a, b) && cubin_includes(b, a);
}

// `pruned` has the least that nvlink keeps unless it is told otherwise, and `whole` has everything.
static bool proves_change(const Comparison *comparison, const LinkedCubin *old,
                          const LinkedCubin *pruned, const LinkedCubin *whole) {
  if (!pruned || !whole || is_same(old, pruned) || is_same(old, whole))
    return false;
  if (keeps_the_same(old, pruned) || keeps_the_same(old, whole))
    return true;
  bool had_no_options = old->nvlink_release ? !has_own_options(old) : comparison->is_older;
  return (had_no_options && !cubin_includes(old, pruned)) ||
         (!device_uses_lto(&comparison->job, old->arch) && !cubin_includes(whole, old));
}

static bool is_before(struct timespec a, struct timespec b) {
  return a.tv_sec < b.tv_sec || (a.tv_sec == b.tv_sec && a.tv_nsec < b.tv_nsec);
}

// The time of an archive says nothing about a member's. Such a link is compared too, unless that
// would take a run of LTO. Under strict, times are not trusted at all. Only the release that made a
// link can be expected to make the same again.
static bool is_worth_comparing(const Plan *plan, const Prelink *prelink, bool *is_older) {
  const Input *link = prelink->link;
  if (link->cuda->images.count != 1 || prelink->modules.count != link->cuda->covered.count)
    return false;
  bool is_newer = !link->archive, has_lto = false;
  FOR_EACH (module, prelink->modules) {
    if (module->fatbin.damage || module->fatbin.has_unknown || module->is_redundant)
      return false;
    if (family_of_input(module->input))
      continue;
    *is_older |= is_before(link->modified, module->input->modified);
    is_newer &= is_before(module->input->modified, link->modified);
    has_lto |= fatbin_has(&module->fatbin, CODE_LTO);
  }
  bool is_trusted = !plan_is_strict(plan) && (is_newer || (has_lto && !*is_older));
  Toolkit *toolkit = is_trusted ? NULL : plan_toolkit(plan);
  return toolkit && toolkit->nvlink && toolkit->fatbinary && link->machine == cpu->machine &&
         toolkit_release(toolkit) == cuda_release(link);
}

Comparison compare_prepare(const Plan *plan, const Prelink *prelink) {
  Comparison comparison = {.job = {.modules = prelink->modules, .prunes = true}};
  if (!is_worth_comparing(plan, prelink, &comparison.is_older))
    return comparison;
  DeviceJob *job = &comparison.job;
  job->catalog = plan_catalog(plan);
  job->is_debug = fatbin_is_debug(&prelink->link->cuda->images.at[0]);
  comparison.old = MAP_IF(LinkedCubins, cubin, cuda_linked_cubins(prelink->link),
                          can_be_remade(job, cubin), *cubin);
  FOR_EACH (cubin, comparison.old)
    archs_add(&job->targets, cubin->arch);
  return comparison;
}

bool compare_differs(const Comparison *comparison, const DeviceResult *pruned) {
  LinkedCubins fresh = image_read(device_image(pruned));
  return !ALL(old, comparison->old, is_same(old, cubin_for(fresh, old->arch)));
}

bool compare_is_stale(const Comparison *comparison, const DeviceResult *pruned,
                      const DeviceResult *whole) {
  // The modules now call something that none of them has.
  if (pruned->failure)
    return pruned->log.undefined.count && !has_own_options(comparison->old.at);
  LinkedCubins least = image_read(device_image(pruned));
  LinkedCubins most = whole->failure ? least : image_read(device_image(whole));
  return ANY(
      old, comparison->old,
      proves_change(comparison, old, cubin_for(least, old->arch), cubin_for(most, old->arch)));
}

// Whether a prelink still holds the code of its modules. They are linked again, and the two images
// are compared. The prelink is called stale only if there is proof. One that cudald has made needs
// none of this, since it has a receipt.
//
// A difference between the images proves nothing if the way that nvlink was run could explain it:
//
// - nvlink only copies machine code, up to sm_90. From PTX and LTO IR, and for later architectures,
//   it makes the code itself, which then depends on its options.
// - Which kernels and variables it keeps depends on its options and on the other objects that it
//   was given. That moves the constants, and so changes the instructions that read them.
#include "emit/device/nvlink.h"
#include "link/steps.h"
#include "plan/prelinks.h"
#include "plan/query.h"

typedef struct {
  LinkedCubins old; // those of the prelink's that are to be made again; none if it is not in doubt
  DeviceJob job;    // that does so, with pruning
  bool is_older;    // the prelink was written before one of its modules
} Comparison;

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
    if (!device_supplies(job, module, old->arch))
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
  if (link->cuda->receipt.count || link->cuda->images.count != 1 ||
      prelink->modules.count != link->cuda->covered.count)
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

// An edit nearly always changes the code for every target, and the earliest is the quickest to
// link. So that one is enough, unless strict is set or the files' times give cause for suspicion.
static Comparison prepare(const Plan *plan, const Prelink *prelink) {
  Comparison comparison = {.job = {.cpu = cpu, .modules = prelink->modules, .prunes = true}};
  if (!is_worth_comparing(plan, prelink, &comparison.is_older))
    return comparison;
  const Fatbin *image = &prelink->link->cuda->images.at[0];
  DeviceJob *job = &comparison.job;
  job->catalog = plan_catalog(plan);
  job->is_debug = fatbin_is_debug(image);
  bool wants_all = plan_is_strict(plan) || comparison.is_older;
  FOR_EACH (target, prelink_targets(prelink)) {
    const Code *code =
        FIND(each, image->codes, each->kind == CODE_MACHINE && arch_equal(each->arch, *target));
    LinkedCubin cubin = cuda_linked_cubin(prelink->link, image, code);
    if (!can_be_remade(job, &cubin))
      continue;
    vec_push(&comparison.old, cubin);
    vec_push(&job->targets, *target);
    if (!wants_all)
      break;
  }
  return comparison;
}

static bool differs(const Comparison *comparison, const DeviceResult *pruned) {
  LinkedCubins fresh = image_read(device_image(pruned));
  return !ALL(old, comparison->old, is_same(old, cubin_for(fresh, old->arch)));
}

// `pruned` is the result of the job, and `whole` that of the same job without pruning.
static bool shows_old_code(const Comparison *comparison, const DeviceResult *pruned,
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

// An accident shows neither that the code is old nor that it is not.
static DeviceResult link_again(const Plan *plan, const Prelink *prelink, DeviceJob *job) {
  DeviceResult result = nvlink_run((DeviceJobs){job, 1, 1}, plan->settings);
  if (result.is_accident)
    fatal("cannot check the device link in %s: %s", prelink->link->name, result.failure);
  return result;
}

// A prelink lists its modules in nvlink's order or, if gcc optimised it, in the reverse. So a
// difference must show in both orders.
static bool is_stale(Link *link, const Prelink *prelink) {
  const Plan *plan = link->attempt.plan;
  Comparison comparison = prepare(plan, prelink);
  if (!comparison.old.count)
    return false;
  if (!plan_changes_line(plan) && plan_can_run(plan))
    linker_start_given(link);
  DeviceJob jobs[] = {comparison.job, comparison.job};
  jobs[1].modules = (Modules){0};
  for (size_t i = prelink->modules.count; i-- > 0;)
    vec_push(&jobs[1].modules, prelink->modules.at[i]);

  DeviceResult pruned[COUNT_OF(jobs)];
  for (size_t i = 0; i < COUNT_OF(jobs); i++) {
    pruned[i] = link_again(plan, prelink, &jobs[i]);
    if (!pruned[i].failure && !differs(&comparison, &pruned[i]))
      return false;
  }
  for (size_t i = 0; i < COUNT_OF(jobs); i++) {
    jobs[i].prunes = false;
    DeviceResult whole = pruned[i].failure ? pruned[i] : link_again(plan, prelink, &jobs[i]);
    if (!shows_old_code(&comparison, &pruned[i], &whole))
      return false;
  }
  return true;
}

bool link_compare_prelinks(Link *link) {
  const Plan *plan = link->attempt.plan;
  if (!plan_is_finished(plan))
    return false;
  FOR_EACH (prelink, prelinks_find(plan)) {
    if (vec_contains(link->compared_prelinks, prelink->link))
      continue;
    vec_push(&link->compared_prelinks, prelink->link);
    if (is_stale(link, prelink)) {
      vec_push(&link->facts.stale_prelinks, prelink->link);
      return true;
    }
  }
  return false;
}

// Whether a device link is split, and which groups share an image.
//
// The driver loads each image at its first use, and to do so waits for the kernels that are
// running. That can hang a program which works with one image, so by default a link is split only
// once nvlink has found that one image cannot hold it, and then into as few as will.
//
// Under split=auto, the aim is to save time. Each image costs a few runs of
// the tools, so a group gets its own only if nvlink has enough to do for it. The smaller ones are
// dealt out by their place on the line and not by their exact sizes, so that an edit to one module
// leaves the other images as they were, in the cache.
#include "device/choice.h"
#include "device/groups.h"
#include "device/job.h"
#include "device/references.h"
#include "input/host_code.h"

#include <sys/param.h>

// A group needs this much `device_effort` for an image of its own, and at least this share of all.
enum { LEAST_EFFORT = 2 << 20, LEAST_SHARE = 64 };
// A header can put the same tables into every module, as cuRAND's does. Within an image they pack
// to nearly nothing, but each further image makes the output grow. Each such byte must save this
// much.
enum { EFFORT_PER_REPEATED_BYTE = 64 };

typedef struct {
  uint64_t effort, constants;
  size_t bundle; // its place, from 1
} Share;

static const char *find_obstacle(const Plan *plan, const DeviceJob *job) {
  if (plan->resolution->sources.has_unread || plan->facts->corrections.wanted.count)
    return "not all of the inputs are known";
  Inputs seekers = pruning_seekers(plan);
  if (seekers.count)
    return format("%s can look kernels up by name", seekers.at[0]->name);
  // Of a kernel with copies in several images, that may be another copy than the runtime takes.
  const Input *taker = pruning_handle_taker(plan);
  if (taker)
    return format("%s asks for the driver's handle on a kernel", taker->name);
  const char *flag =
      FIND(each, job->flags,
           !text_matches(each, "-[vwg] *-verbose *-disable-* *-suppress-* *-ignore-host-info "
                               "-Werror --warning-as-error"));
  if (flag)
    return format("nvlink gets the option %s", flag);
  if (device_uses_any_lto(job))
    return "the link uses LTO";
  modules_read_ptx(job->modules, plan->settings->jobs);
  FOR_EACH (module, job->modules) {
    module_symbols(module);
    if (module->is_unreadable || module->ties.has_unread || module->fatbin.has_unknown ||
        module->fatbin.damage)
      return format("the code of %s cannot be read", module->input->name);
    FOR_EACH (target, job->targets)
      if (device_compiles(job, module, *target) && !module->is_runtime)
        return format("%s has no machine code for %s", module->input->name, arch_name(*target));
  }
  return NULL;
}

uint64_t split_constants(Modules modules) {
  enum { PADDING = 64 }; // to align each module's
  uint64_t sum = 0;
  FOR_EACH (module, modules)
    sum += module->ties.constants ? module->ties.constants + PADDING : 0;
  return sum;
}

// Indexed like the modules. Only the first module of each group has a share.
static Share *weigh_groups(const DeviceJob *job, const size_t *leaders) {
  Share *groups = XCNEWVEC(Share, job->modules.count);
  for (size_t i = 0; i < job->modules.count; i++) {
    Module *module = job->modules.at[i];
    FOR_EACH (target, job->targets)
      groups[leaders[i]].effort += device_effort(module, *target);
    groups[leaders[i]].constants += split_constants((Modules){&module, 1, 1});
  }
  return groups;
}

// Powers of two change seldom as the code grows.
static uint64_t power_of_two_within(uint64_t number) {
  return number ? 1ULL << (63 - __builtin_clzll(number)) : 1;
}

static int by_size(const void *a, const void *b) {
  return (*(const uint64_t *)a > *(const uint64_t *)b) -
         (*(const uint64_t *)a < *(const uint64_t *)b);
}

// What the middle module has is a guess at what all of them have.
static uint64_t repeated_data(const DeviceJob *job) {
  typedef VEC(uint64_t) Sizes;
  Sizes sizes = MAP(Sizes, module, job->modules, module->ties.data);
  vec_sort(sizes, by_size);
  return sizes.count ? sizes.at[(sizes.count - 1) / 2] * job->targets.count : 0;
}

static uint64_t least_effort(const DeviceJob *job, const Share *groups) {
  uint64_t total = 0, greatest = 0;
  for (size_t i = 0; i < job->modules.count; i++) {
    total += groups[i].effort;
    greatest = MAX(greatest, groups[i].effort);
  }
  uint64_t repeated = repeated_data(job) * EFFORT_PER_REPEATED_BYTE;
  uint64_t least = power_of_two_within(MAX(total / LEAST_SHARE, repeated));
  least = MAX(least, LEAST_EFFORT);
  // Beside one group that is nearly everything, the rest saves no time by being apart.
  return total - greatest < least ? UINT64_MAX : least;
}

// Sets each group's `bundle`, and returns how many there are.
static size_t deal_out(const DeviceJob *job, Share *groups, const size_t *leaders,
                       bool splits_all) {
  size_t count = job->modules.count;
  uint64_t least = least_effort(job, groups), small_total = 0;
  for (size_t i = 0; i < count; i++)
    small_total += groups[i].effort < least ? groups[i].effort : 0;

  uint64_t stretches = power_of_two_within(small_total / least), stretch = 0;
  size_t bundles = 0;
  Share open = {0};
  for (size_t i = 0; i < count; i++) {
    if (leaders[i] != i)
      continue;
    if (splits_all || groups[i].effort >= least) {
      groups[i].bundle = ++bundles;
      continue;
    }
    bool overflows = groups[i].constants && open.constants &&
                     open.constants + groups[i].constants > MOST_CONSTANTS;
    if (!open.bundle || overflows || stretch != i * stretches / count)
      open = (Share){.bundle = ++bundles};
    stretch = i * stretches / count;
    open.constants += groups[i].constants;
    groups[i].bundle = open.bundle;
  }
  return bundles;
}

// The same, but each group goes into the first image that has room for its constants.
static size_t pack_tightly(const DeviceJob *job, Share *groups, const size_t *leaders) {
  VEC(uint64_t) filled = {0};
  for (size_t i = 0; i < job->modules.count; i++) {
    if (leaders[i] != i)
      continue;
    size_t at = 0;
    while (at < filled.count && filled.at[at] && groups[i].constants &&
           filled.at[at] + groups[i].constants > MOST_CONSTANTS)
      at++;
    if (at == filled.count)
      vec_push(&filled, 0);
    filled.at[at] += groups[i].constants;
    groups[i].bundle = at + 1;
  }
  free(filled.at);
  return filled.count;
}

static void add_reference(Bundle *bundle, HostReference reference) {
  if (!bundle->references.count ||
      memcmp(&vec_last(bundle->references), &reference, sizeof reference) != 0)
    vec_push(&bundle->references, reference);
}

// nvlink drops no kernel unless one is launched, so an image with none of those must hear of one.
static void mention_a_launch(Plan *plan) {
  HostReference launch = {name_of(".nvHRKE"), name_of("__cudald_elsewhere")};
  if (ANY(module, plan->modules,
          ANY(each, host_references(module->input),
              text_starts(name_text(each->section), ".nvHRK"))))
    FOR_EACH (bundle, plan->bundles)
      add_reference(bundle, launch);
}

void split_choose(Plan *plan) {
  DeviceJob job = device_job(plan);
  size_t count = plan->modules.count;
  SplitChoice choice = plan->settings->split;
  if (choice == SPLIT_OFF || (choice == SPLIT_NEEDED && !plan->facts->outgrew_image) || count < 2 ||
      (plan->stays_whole_for = find_obstacle(plan, &job)))
    return;
  size_t *leaders = groups_find(plan);
  Share *groups = weigh_groups(&job, leaders);
  size_t bundles = choice == SPLIT_NEEDED ? pack_tightly(&job, groups, leaders)
                                          : deal_out(&job, groups, leaders, choice == SPLIT_ALWAYS);
  if (bundles < 2)
    return;
  plan->bundles = (Bundles){XCNEWVEC(Bundle, bundles), bundles, bundles};
  for (size_t i = 0; i < count; i++)
    vec_push(&plan->bundles.at[groups[leaders[i]].bundle - 1].modules, plan->modules.at[i]);
  Matches matches = references_match(plan->modules);
  FOR_EACH (match, matches)
    add_reference(&plan->bundles.at[groups[leaders[match->module]].bundle - 1], match->reference);
  mention_a_launch(plan);
  free(matches.at);
}

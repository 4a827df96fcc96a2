// The driver loads each image at its first use, and to do so waits for the kernels that are
// running. That can hang a program which works with one image, so by default a link is split only
// once nvlink has found that one image cannot hold it, and then into as few as will.
//
// Under split=auto, the aim is to save time. Each image costs a few runs of the tools, so a group
// gets its own only if nvlink has enough to do for it. The smaller ones are dealt out by their
// place on the line and not by their exact sizes, so that an edit to one module leaves the other
// images as they were, in the cache.
#include "device/split.h"

#include "device/groups.h"
#include "device/pruning.h"

#include <sys/param.h>

// For an image of its own, a group needs this much `device_effort`, and this fraction of the whole.
enum { LEAST_EFFORT = 2 << 20, LEAST_FRACTION = 64 };
// A header can put the same tables into every module, as cuRAND's does. Within an image they pack
// to nearly nothing, but each further image makes the output grow. Each such byte must save this
// much.
enum { EFFORT_PER_REPEATED_BYTE = 64 };

typedef struct {
  size_t first; // the place of its first module
  uint64_t effort, constants;
  size_t image;
} Group;

typedef VEC(Group) Groups;

static bool is_harmless_flag(const char *flag) {
  return text_matches(flag, "-[vwg] *-verbose *-disable-* *-suppress-* *-ignore-host-info "
                            "-Werror --warning-as-error *-split-compile=*");
}

// nvlink compiles all the IR of an image with one set of options, which it works out from those
// that the modules were compiled with.
static const char *find_other_options(const DeviceJob *whole) {
  const Module *first = NULL;
  const char *options = NULL;
  FOR_EACH (module, whole->modules) {
    if (module->is_runtime || !fatbin_has(&module->fatbin, CODE_LTO))
      continue;
    const char *own = module_lto_options(module);
    if (!first) {
      first = module;
      options = own;
    } else if (!text_equal(own, options)) {
      return format("%s and %s were compiled for LTO with different options", first->input->name,
                    module->input->name);
    }
  }
  return NULL;
}

const char *split_obstacle(const DeviceRequest *request, const DeviceJob *whole) {
  if (request->uses.why_one_image)
    return request->uses.why_one_image;
  const char *flag = FIND(each, whole->flags, !is_harmless_flag(each));
  if (flag)
    return format("nvlink gets the option %s", flag);
  const char *disagreement = device_uses_any_lto(whole) ? find_other_options(whole) : NULL;
  if (disagreement)
    return disagreement;
  modules_read(whole->modules, request->options.jobs);
  modules_read_ptx(whole->modules, request->options.jobs);
  FOR_EACH (module, whole->modules) {
    if (module->is_unreadable || module->ties.has_unread || module->fatbin.has_unknown ||
        module->fatbin.damage)
      return format("the code of %s cannot be read", module->input->name);
    FOR_EACH (target, whole->targets)
      if (device_compiles(whole, module, *target) && !device_takes_ir(whole, module, *target) &&
          !module->is_runtime)
        return format("%s has no machine code for %s", module->input->name, arch_name(*target));
  }
  return NULL;
}

static uint64_t constants_of(const Module *module) {
  enum { PADDING = 64 }; // to align each module's
  return module->ties.constants ? module->ties.constants + PADDING : 0;
}

uint64_t split_constants(Modules modules) {
  uint64_t sum = 0;
  FOR_EACH (module, modules)
    sum += constants_of(module);
  return sum;
}

// Gives the groups in the order of their first modules. `group_of` gets each module's group.
static Groups weigh_groups(const DeviceJob *whole, const size_t *leaders, size_t *group_of) {
  size_t count = whole->modules.count;
  Groups groups = {XCNEWVEC(Group, count), 0, count};
  for (size_t i = 0; i < count; i++) {
    group_of[i] = leaders[i] == i ? groups.count++ : group_of[leaders[i]];
    Group *group = &groups.at[group_of[i]];
    group->first = leaders[i];
    FOR_EACH (target, whole->targets)
      group->effort += device_effort(whole, whole->modules.at[i], *target);
    group->constants += constants_of(whole->modules.at[i]);
  }
  return groups;
}

// The largest power of two that is no larger. A threshold that is rounded like this seldom moves
// when a kernel is edited, so the images keep their modules and are found in the cache.
static uint64_t round_down(uint64_t number) {
  return number ? 1ULL << (63 - __builtin_clzll(number)) : 1;
}

// How many bytes each further image would repeat. Data that a header puts into most modules is in
// the median module too, while one module's own large table is not. So the median is the estimate.
static uint64_t repeated_data(const DeviceJob *whole) {
  Numbers sizes = MAP(Numbers, module, whole->modules, module->ties.data);
  vec_sort(sizes, numbers_compare);
  return sizes.count ? sizes.at[(sizes.count - 1) / 2] * whole->targets.count : 0;
}

// The effort from which a group is worth an image of its own.
static uint64_t least_effort(const DeviceJob *whole, Groups groups) {
  uint64_t total = 0, greatest = 0;
  FOR_EACH (group, groups) {
    total += group->effort;
    greatest = MAX(greatest, group->effort);
  }
  uint64_t repeated = repeated_data(whole) * EFFORT_PER_REPEATED_BYTE;
  uint64_t least = round_down(MAX(total / LEAST_FRACTION, repeated));
  least = MAX(least, LEAST_EFFORT);
  // Beside one group that is nearly everything, the rest saves no time by being apart.
  return total - greatest < least ? UINT64_MAX : least;
}

static bool has_room(uint64_t constants, const Group *group) {
  return !constants || !group->constants || constants + group->constants <= MOST_CONSTANTS;
}

// Each of the next three sets every group's `image`, and returns how many images there are.

static size_t deal_out_singly(Groups groups) {
  for (size_t i = 0; i < groups.count; i++)
    groups.at[i].image = i;
  return groups.count;
}

// The list of modules is cut into stretches of equal length, as many as the small groups have work
// for. The small groups that start in one stretch share an image.
static size_t deal_out_for_speed(const DeviceJob *whole, Groups groups) {
  uint64_t least = least_effort(whole, groups), small_total = 0;
  FOR_EACH (group, groups)
    if (group->effort < least)
      small_total += group->effort;
  uint64_t stretches = round_down(small_total / least);

  size_t images = 0;
  struct {
    bool exists;
    size_t image;
    uint64_t stretch, constants;
  } shared = {0};
  FOR_EACH (group, groups) {
    if (group->effort >= least) {
      group->image = images++;
      continue;
    }
    uint64_t stretch = group->first * stretches / whole->modules.count;
    if (!shared.exists || shared.stretch != stretch || !has_room(shared.constants, group)) {
      shared.exists = true;
      shared.image = images++;
      shared.stretch = stretch;
      shared.constants = 0;
    }
    shared.constants += group->constants;
    group->image = shared.image;
  }
  return images;
}

// Each group goes into the first image that has room for its constants.
static size_t deal_out_tightly(Groups groups) {
  VEC(uint64_t) constants = {0};
  FOR_EACH (group, groups) {
    size_t image = 0;
    while (image < constants.count && !has_room(constants.at[image], group))
      image++;
    if (image == constants.count)
      vec_push(&constants, 0);
    constants.at[image] += group->constants;
    group->image = image;
  }
  free(constants.at);
  return constants.count;
}

static size_t deal_out(const DeviceJob *whole, Groups groups, SplitChoice choice) {
  if (choice == SPLIT_ALWAYS)
    return deal_out_singly(groups);
  return choice == SPLIT_AUTO ? deal_out_for_speed(whole, groups) : deal_out_tightly(groups);
}

DeviceJobs split_into_images(const DeviceRequest *request, const DeviceJob *whole) {
  size_t *group_of = XCNEWVEC(size_t, whole->modules.count);
  Groups groups = weigh_groups(whole, groups_find(request), group_of);
  size_t count = deal_out(whole, groups, request->options.split);
  DeviceJobs images = {0};
  if (count < 2)
    return images;
  DeviceJob empty = *whole;
  empty.modules = (Modules){0};
  empty.is_part = true;
  while (images.count < count)
    vec_push(&images, empty);
  for (size_t i = 0; i < whole->modules.count; i++)
    vec_push(&images.at[groups.at[group_of[i]].image].modules, whole->modules.at[i]);
  pruning_share_references(images, request->uses.listed);
  return images;
}

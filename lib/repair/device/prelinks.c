// A device link that the build has made is faulty, or lacks libcudadevrt.
#include "repair/device/faults.h"
#include "repair/repairs.h"

// A link that lacks only -lcudadevrt is good once it has it.
static bool add_device_runtime(Plan *plan, const Prelink *prelink) {
  const char *id = prelink_absent_id(plan, prelink);
  if (!id || !module_id_may_be_runtime(id) || !plan->settings->add_libraries || !plan_catalog(plan))
    return false;
  const Module *runtime = device_runtime_module(plan_catalog(plan));
  if (!runtime || !text_equal(runtime->id, id) ||
      resolution_provider(plan->resolution, runtime->wrapper))
    return false;
  plan_add_library(plan, catalog_named(plan_catalog(plan), "cudadevrt", true),
                   name_text(runtime->wrapper), prelink->link);
  return true;
}

// A member of an ordinary archive needs no removing: the new link defines its names first.
static bool remove_link(Plan *plan, Input *link, const Source *source) {
  bool is_alone = cuda_is_only_device_link(link);
  if (vec_contains(plan->weakened, link) || (is_alone && !source_is_object(source)))
    return false;
  if (!is_alone)
    vec_push(&plan->weakened, link);
  if (!source_is_object(source)) {
    plan_add_first(plan, NULL, link);
    return true;
  }
  Inputs members = source->input == link ? (Inputs){&link, 1, 1} : archive_members(source->input);
  Items rest =
      MAP_IF(Items, member, members, (member != link || !is_alone) && member->kind == INPUT_OBJECT,
             item_standing_for(member, source->state));
  plan_replace_source(plan, source, rest);
  return true;
}

// Once a script or a whole archive has been taken apart, the line must be resolved again.
static bool remove_links(Plan *plan) {
  bool has_removed = false;
  FOR_EACH (link, FILTER(object, plan->resolution->objects, input_is_prelink(object))) {
    const Source *source = resolution_source(plan->resolution, link);
    if (!source || !remove_link(plan, link, source))
      continue;
    has_removed = true;
    if (source_is_object(source) && (source->is_from_script || source->input != link))
      break;
  }
  return has_removed;
}

bool detect_prelinks(const Plan *plan) {
  Prelinks prelinks = prelinks_find(plan);
  if (!prelinks.count)
    return false;
  Demands demands = prelink_demands(plan);
  return ANY(prelink, prelinks, prelink_fault(plan, &demands, prelink));
}

bool apply_prelinks(Plan *plan) {
  if (plan->prelink_fault)
    return remove_links(plan);
  Prelinks prelinks = prelinks_find(plan);
  if (!prelinks.count)
    return false;
  Demands demands = prelink_demands(plan);
  FOR_EACH (prelink, prelinks) {
    if (add_device_runtime(plan, prelink))
      return true;
    const char *fault = prelink_fault(plan, &demands, prelink);
    if (fault) {
      prelinks_replace(plan, prelink->link, fault);
      return true;
    }
  }
  return false;
}

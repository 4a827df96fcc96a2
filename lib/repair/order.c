// A library that stands before what needs it.
#include "repair/repairs.h"

// Scripts count as libraries unless all that they name is taken whole. One that -T names stays
// where it is, and its libraries are named once more.
static void sort_items(Plan *plan) {
  const Source *source = plan->resolution->sources.list.at;
  const Source *end = source + plan->resolution->sources.list.count;
  Items objects = {0}, libraries = {0}, end_files = {0};
  unsigned group = ++plan->line.groups;
  FOR_EACH (item, plan->line.items) {
    bool is_library = false;
    for (; source < end && source->item == item; source++) {
      if (source_is_object(source) || source->state.lib)
        continue;
      is_library = item_is_input(item);
      if (!is_library && source->input) {
        vec_push(&libraries, item_of_source(source));
        vec_last(libraries)->state.group = group;
        vec_last(libraries)->added = true;
      }
    }
    item->state.group = is_library ? group : 0;
    Items *place = is_library ? &libraries : item_is_end_file(item) ? &end_files : &objects;
    vec_push(place, item);
  }
  vec_append(&objects, libraries);
  // gold would not go round the group again for a name that only a shared library needs.
  if (plan->facts->flavor == LINKER_GOLD)
    FOR_EACH (item, libraries)
      vec_push(&objects, XDUP(Item, item));
  vec_append(&objects, end_files);
  plan->line.items = objects;
}

static bool was_added(const Plan *plan, const Input *input) {
  const Source *source = resolution_source(plan->resolution, input);
  return source && source->item->added && source->state.group;
}

// The user's order was right until a library was added, so it stays.
static bool repeat_library(Plan *plan, const Source *provider) {
  if (provider->item->added || provider->item->stand_in || !item_is_input(provider->item) ||
      ANY(source, plan->resolution->sources.list,
          source->input == provider->input && source->item->added))
    return false;
  plan_add_last(plan, XDUP(Item, provider->item));
  return true;
}

// An object's name is not left to a dependency of a shared input if the line has a library for it.
static Name find_cause(const Plan *plan) {
  const Resolution *resolution = plan->resolution;
  FOR_EACH (name, resolution->undefined)
    if (resolution_provider(resolution, name) && !plan_allows_undefined(plan, name) &&
        (resolution_binding(resolution, name).referrer->kind != INPUT_SHARED ||
         plan_lacks(plan, name)))
      return name;
  FOR_EACH (name, plan->facts->passed_over)
    if (resolution_provider(resolution, name) && resolution_binding(resolution, name).referrer)
      return name;
  return NO_NAME;
}

bool apply_order(Plan *plan) {
  Name cause = plan->is_ordered ? NO_NAME : find_cause(plan);
  if (cause == NO_NAME)
    return false;
  const Resolution *resolution = plan->resolution;
  const Source *provider = resolution_provider(resolution, cause);
  const Input *referrer = resolution_binding(resolution, cause).referrer;
  const char *library = provider->item->name ? item_spelling(provider->item) : provider->name;
  const char *action = format("search %s again", library);
  if (!was_added(plan, referrer) || !repeat_library(plan, provider)) {
    action = format("put the objects before the libraries, and %s", action);
    plan->is_ordered = true;
    sort_items(plan);
  }
  plan_record(plan, action, name_text(cause), referrer->name,
              format("put %s after %s", library, referrer->name));
  return true;
}

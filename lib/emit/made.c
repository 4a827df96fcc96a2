#include "base/file.h"
#include "emit/emit.h"
#include "plan/prelinks.h"

// --exclude-libs hides the names of an archive's members, so a copy of one goes into an archive of
// the same name.
static Made describe(const Plan *plan, const Item *item) {
  const Input *input = item->stand_in;
  if (item == plan->registration || item == plan->bridge)
    return (Made){item == plan->bridge ? MADE_JUMPS : MADE_DEVICE_LINK, .input = input};
  if (item == plan->lazy_stubs)
    return (Made){MADE_LAZY_STUBS, .input = input};
  if (input->kind == INPUT_SCRIPT)
    return (Made){MADE_SCRIPT, .input = input};
  bool is_excluded = input->archive && plan->line.excludes_libraries;
  return (Made){MADE_COPY, input, prelink_weak_names(plan, input),
                is_excluded ? path_name(input->archive->path) : NULL};
}

Line emit_line(const Plan *plan, Maker *make, void *context) {
  Line line = plan->line;
  line.items = (Items){0};
  FOR_EACH (planned, plan->line.items) {
    Item *item = XDUP(Item, planned);
    vec_push(&line.items, item);
    if (!item->stand_in)
      continue;
    Made made = describe(plan, planned);
    Strings paths = make(context, &made);
    item_set_path(item, paths.at[0]);
    item->state.whole_archive |= made.archive != NULL;
    FOR_EACH (path, strings_from(paths, 1))
      vec_push(&line.items, item_file(path, item->state));
  }
  return line;
}

// NVRTC and cuDNN open parts of their own while they run, and a program's run path does not serve
// for that. A part that the output itself needs is there already when it is asked for.
#include "base/file.h"
#include "repair/repairs.h"

bool apply_library_parts(Plan *plan) {
  if (!plan->repairs.count || !plan->settings->add_libraries || !plan->settings->rpath ||
      plan_lends_run_path(plan))
    return false;
  Load load = plan_describe_load(plan);
  load.preloaded = plan->resolution->shared;
  loader_start(&load);
  loader_open_parts(&load);
  FOR_EACH (part, load.files) {
    if (!part->is_opened || !family_goes_with_program(part->family) ||
        part->needer->route != ROUTE_PRELOADED)
      continue;
    const char *path = path_join(part->needer->origin, part->name);
    if (!file_is_regular(path) || plan_has_added(plan, path) ||
        (part->route && path_same(part->file->path, path)))
      continue;
    plan_add_last(plan, item_file(path, (State){0}));
    plan_record(plan, format("add %s", path), NULL, part->needer->file->name,
                format("add -Wl,--no-as-needed %s", text_quote(path)));
    return true;
  }
  return false;
}

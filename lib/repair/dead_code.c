// GPU code that nothing would use. The linker gets copies of the files without it; emit/trim.c
// makes them.
#include "device/choice.h"
#include "repair/repairs.h"

// A copy can take the place only of a file that the line itself names.
static const Source *find_named_by_script(const Plan *plan) {
  NameMap trimmed = {0};
  FOR_EACH (trim, plan->trims) {
    const Input *file = trim->input->archive ? trim->input->archive : trim->input;
    name_map_set(&trimmed, name_of(file->path), trim);
  }
  const Sources *sources = &plan->resolution->sources;
  const Source *source =
      FIND(each, sources->list,
           each->is_from_script && !each->is_startup && each->input && each->input->path &&
               name_map_get(&trimmed, name_of(each->input->path)));
  free(trimmed.at);
  return source;
}

bool repair_dead_code(Plan *plan) {
  if ((!plan->modules.count && !plan->settings->gpus.count) || plan->facts->copy_failure)
    return false;
  Trims trims = dead_code_find(plan);
  // Such a script may pick sections by the paths of their files.
  const ScriptPiece *piece =
      FIND(each, plan->resolution->sources.script_pieces, each->script->script.does_more);
  if (piece && trims.count && plan->settings->gpus.count) {
    Message *message = plan_warn(plan, WARN_KEPT_GPU_CODE, "kept the code for other GPUs");
    message_line(message,
                 "to leave it out takes copies of the inputs, and %s may depend on their paths",
                 piece->script->name);
    message_line(message, "fix: compile for %s alone",
                 strings_summary(archs_names(plan->settings->gpus)));
  }
  plan->trims = piece ? (Trims){0} : trims;
  for (const Source *source; (source = find_named_by_script(plan)); plan_resolve(plan)) {
    Item *item = item_of_source(source);
    plan_replace_source(plan, source, (Items){&item, 1, 1});
  }
  return plan->trims.count;
}

// An extension has been given a run path into the environment that pip deletes after the build.
// run_path.c then gives it one that lasts.
#include "base/file.h"
#include "line/options.h"
#include "repair/repairs.h"

bool apply_temporary_run_paths(Plan *plan) {
  size_t count = plan->repairs.count;
  if (!count || !plan->settings->rpath ||
      !ANY(each, plan->line.run_paths, plan_temporary_library(plan, each)))
    return false;
  FOR_EACH (item, FILTER(each, plan->line.items, each->kind == ITEM_OPTION && each->words.count)) {
    Option option = option_read(item->words, 0);
    if (option.meaning != OPTION_RUN_PATH && option.meaning != OPTION_SYMBOLS_OR_RUN_PATH)
      continue;
    Strings folders = text_split(option.value, ":");
    Strings kept = FILTER(folder, folders, !plan_temporary_library(plan, folder));
    if (kept.count == folders.count)
      continue;
    Item *rest = item_option(STRINGS("-rpath", strings_join(kept, ":")));
    rest->added = true;
    line_replace(&plan->line, item, (Items){&rest, kept.count > 0, 1});
    FOR_EACH (folder, FILTER(each, folders, !strings_contain(kept, each)))
      plan_record(plan, format("drop the run path %s", folder), NULL, NULL,
                  "leave out the run path into the build environment");
  }
  return plan->repairs.count > count;
}

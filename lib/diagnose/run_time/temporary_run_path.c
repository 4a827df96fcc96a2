// A sound line keeps its bytes, and with them a run path that will soon lead nowhere.
#include "base/file.h"
#include "diagnose/finding.h"

void diagnose_temporary_run_path(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  if (!evidence->output->file)
    return;
  Strings run_paths = input_load_dynamic(evidence->output->file)->dynamic.run_paths;
  if (ANY(each, run_paths, strstr(each, "ORIGIN")))
    return;
  FOR_EACH (folder, run_paths) {
    const Input *library = plan_temporary_library(plan, folder);
    if (!library)
      continue;
    Strings lasting = plan_approach(plan, folder).run_paths;
    if (!lasting.count)
      continue;
    Message *message = report_warning(report, WARN_TEMPORARY_RUN_PATH,
                                      "the run path %s will be gone after the build", folder);
    message_line(message, "%s needs %s from there", plan->line.output, path_name(library->path));
    message_line(message, "fix: link with %s in its place",
                 text_quote(format("-Wl,-rpath,%s", lasting.at[0])));
  }
}

// A sound line keeps its bytes, and with them a run path that will soon lead nowhere.
#include "base/file.h"
#include "diagnose/finding.h"

void diagnose_temporary_run_path(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  Strings run_paths = evidence->output->file
                          ? input_load_dynamic(evidence->output->file)->dynamic.run_paths
                          : (Strings){0};
  FOR_EACH (folder, ANY(each, run_paths, strstr(each, "ORIGIN")) ? (Strings){0} : run_paths) {
    const Input *library = plan_temporary_library(plan, folder);
    Strings lasting = library ? plan_approach(plan, folder).run_paths : (Strings){0};
    if (!lasting.count)
      continue;
    Message *message = report_warning(report, WARN_TEMPORARY_RUN_PATH,
                                      "the run path %s will be gone after the build", folder);
    message_line(message, "%s needs %s from there", plan->line.output, path_name(library->path));
    message_line(message, "fix: link with %s in its place",
                 text_quote(format("-Wl,-rpath,%s", lasting.at[0])));
  }
}

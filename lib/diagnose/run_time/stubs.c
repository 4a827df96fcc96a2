// The run path leads to the toolkit's stand-in for the driver.
#include "base/file.h"
#include "diagnose/finding.h"

void diagnose_stubs(const Evidence *evidence, Report *report) {
  FOR_EACH (folder, evidence->plan->facts->line->run_paths) {
    if (!folder_is_stubs(folder) || !path_glob(folder, "libcuda.so*").count)
      continue;
    Message *message =
        report_warning(report, WARN_STUB_LIBRARY, "the run path has the stubs folder %s", folder);
    message_line(message, "its libraries are for linking only, and fail every call if loaded");
    message_line(message, "fix: take it out of -rpath, and keep it in -L");
  }
}

// The linker wants -fPIC of a CUDA object.
#include "base/file.h"
#include "diagnose/finding.h"

static bool names_file(const char *log, const Input *object) {
  return object->path &&
         strstr(log, path_name(object->archive ? object->member_name : object->path));
}

void diagnose_not_pic(const Evidence *evidence, Report *report) {
  const char *log = evidence->log;
  if (!strcasestr(log, "-fPIC") && !strstr(log, "-fPIE"))
    return;
  Inputs objects =
      FILTER(each, evidence->plan->resolution->objects, each->cuda && names_file(log, each));
  if (!objects.count)
    return;
  Message *message = report_error(report, "the host code in %s is not position-independent",
                                  strings_summary(inputs_names(objects)));
  if (evidence->plan->line.is_shared) {
    message_line(message, "a shared library needs that, and nvcc does not make it by default");
    message_line(message, "fix: compile with nvcc -Xcompiler -fPIC");
  } else {
    message_line(message,
                 "the output is a position-independent executable (PIE), which needs that");
    message_line(message, "fix: compile with nvcc -Xcompiler -fPIE, or link with -no-pie");
  }
}

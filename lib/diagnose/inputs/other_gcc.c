// GCC's LTO code can be read only by the release that wrote it. nvcc and conda often bring a GCC of
// their own.
#include "diagnose/finding.h"

void diagnose_other_gcc(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  const char *log = evidence->log;
  if (!text_matches(log,
                    "*lto1*bytecode?stream* *lto1*LTO?compression* *lto1*compressed?stream*") ||
      !line_shows_cuda(plan))
    return;
  Inputs objects = FILTER(each, plan->resolution->objects, each->is_lto && each->path);
  Inputs named = FILTER(each, objects, strstr(log, each->path));
  if (named.count)
    objects = named;
  if (!objects.count)
    return;
  Message *message = report_error(report, "the LTO code of %s is from another GCC than the link's",
                                  strings_summary(inputs_names(objects)));
  const char *compiler = text_after(input_compiler(objects.at[0]), "GCC: ");
  if (compiler)
    message_line(message, "GCC %s compiled it", compiler);
  message_line(message,
               "fix: compile it again with -fno-lto, or link with the gcc that compiled it; "
               "nvcc -ccbin names that");
}

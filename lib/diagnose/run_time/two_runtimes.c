// The inputs bring two major versions of the CUDA runtime.
#include "base/file.h"
#include "diagnose/finding.h"

// The major version of the runtime that an input is or needs, or 0.
static unsigned runtime_of(const Input *input) {
  unsigned major = runtime_major(input->dynamic.soname);
  FOR_EACH (needed, input->dynamic.needed)
    major = major ? major : runtime_major(needed);
  if (!input->archive || family_of_input(input) != family_runtime)
    return major;
  Toolkit *toolkit = toolkit_at(path_folder(input->archive->path));
  return toolkit ? toolkit_major(toolkit) : 0;
}

static const Input *find_other(Inputs inputs, unsigned major) {
  return FIND(input, inputs, runtime_of(input) && runtime_of(input) != major);
}

void diagnose_two_runtimes(const Evidence *evidence, Report *report) {
  const Resolution *resolution = evidence->plan->resolution;
  const Input *first = find_other(resolution->shared, 0);
  if (!first)
    return;
  const Input *other = find_other(resolution->shared, runtime_of(first));
  if (!other && !(other = find_other(resolution->objects, runtime_of(first))))
    return;
  Message *message = report_warning(report, WARN_TWO_RUNTIMES,
                                    "the program will hold two major versions of the CUDA runtime");
  message_line(message, "%s brings CUDA %u", first->name, runtime_of(first));
  message_line(message, "%s brings CUDA %u", other->name, runtime_of(other));
  message_line(message, "fix: build both with one toolkit");
}

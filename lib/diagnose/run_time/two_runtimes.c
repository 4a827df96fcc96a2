// The inputs bring two major versions of the CUDA runtime.
#include "diagnose/finding.h"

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

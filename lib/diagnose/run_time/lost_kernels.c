// A plain linker accepts clang's objects, and leaves their GPU code out of the library.
#include "diagnose/finding.h"
#include "toolkit/glance.h"

void diagnose_lost_kernels(const Evidence *evidence, Report *report) {
  FOR_EACH (shared, evidence->plan->resolution->shared)
    if (!shared->cuda && library_is_users(shared) && file_lost_kernels(shared->path))
      vec_push(&report->messages, warning_of_lost_kernels(shared->name));
}

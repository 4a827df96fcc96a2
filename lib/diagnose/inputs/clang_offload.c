// GPU code from clang's new offload driver, on a line that clang has not device-linked.
#include "diagnose/finding.h"

// clang's own device link adds an object that walks the table of kernels.
static bool has_clangs_link(const Plan *plan) {
  return resolution_binding(plan->resolution, name_of("__start_llvm_offload_entries")).referrer ||
         resolution_binding(plan->resolution, name_of("__start_cuda_offloading_entries")).referrer;
}

void diagnose_clang_offload(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  Strings files = MAP_IF(Strings, object, plan->resolution->objects,
                         object->cuda && object->cuda->awaits_clang, object->name);
  if (!files.count || !plan->settings->device_link || has_clangs_link(plan))
    return;
  Message *message =
      report_error(report, "only clang can device-link the GPU code in %s", strings_summary(files));
  message_line(message, "clang's new offload driver put it in .llvm.offloading");
  message_line(message, "fix: link with cudald clang++ --offload-link, or compile with "
                        "-fgpu-rdc --no-offload-new-driver");
}

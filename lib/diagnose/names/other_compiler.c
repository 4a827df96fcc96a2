// nvcc and clang give a kernel the same name on the GPU, and different names on the host.
#include "diagnose/names/twins.h"

static const char *without_prefix(const char *name) {
  return text_replace(name, CLANG_STUB_PREFIX, "");
}

void diagnose_other_compiler(const Evidence *evidence, Report *report) {
  FOR_EACH (finding, twins_find(evidence, report, (Likeness){.respell = without_prefix}).findings) {
    const Input *definer = finding->cause;
    bool is_from_clang = strstr(finding->symbols.at[0], CLANG_STUB_PREFIX);
    const char *what = format("%s from another compiler, in %s",
                              finding_word(finding, "is a kernel", "are kernels"), definer->name);
    Message *message = finding_report(evidence, report, finding, what);
    message_line(message,
                 "%s compiled %s, and no other compiler's host code can launch its kernels",
                 is_from_clang ? "nvcc" : "clang", definer->name);
    message_line(message,
                 "fix: launch from a host function in %s, or compile both with one compiler",
                 input_source_name(definer));
  }
}

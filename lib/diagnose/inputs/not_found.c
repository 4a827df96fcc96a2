// An input that the linker cannot find is one of NVIDIA's libraries under another name, or is no
// input at all: ld reads nvcc's -lineinfo as -l ineinfo.
#include "diagnose/finding.h"
#include "line/nvcc.h"
#include "toolkit/misnamed.h"

void diagnose_not_found(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  Table told = {0};
  FOR_EACH (source, plan->resolution->sources.list) {
    const char *word = source->name, *name = text_after(word, "-l");
    if (source->input || !strstr(evidence->log, name ? name : word) || !table_add(&told, word))
      continue;
    if (misnamed_library(word)) {
      vec_push(&report->messages, misnamed_describe(word, plan_catalog(plan)));
    } else if (nvcc_owns_word(word)) {
      Message *message = report_error(report, "%s is an option of nvcc's, and not a library", word);
      message_line(message, "fix: keep nvcc's options off the link line");
    }
  }
}

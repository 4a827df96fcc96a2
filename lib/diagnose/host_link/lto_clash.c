// gcc's LTO has put the host code of several CUDA objects into one assembly file.
#include "diagnose/finding.h"

static bool is_from_cuda_compiler(const Input *object) {
  return object->cuda || symbols_find(object->symbols, name_of("__cudaRegisterFatBinary"));
}

void diagnose_lto_clash(const Evidence *evidence, Report *report) {
  Inputs objects = FILTER(each, evidence->plan->resolution->objects,
                          each->is_lto && is_from_cuda_compiler(each));
  if (!objects.count || !strstr(evidence->log, "fatbinData"))
    return;
  Message *message = report_error(report, "host LTO makes fatbinData clash in %s",
                                  strings_summary(inputs_names(objects)));
  message_line(message, "each CUDA object defines that label, and LTO puts them in one file");
  message_line(message, "fix: compile the .cu files with -Xcompiler -fno-lto");
}

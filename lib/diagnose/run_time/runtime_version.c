// Objects get a runtime of another major version than the toolkit that compiled them.
#include "diagnose/finding.h"
#include "toolkit/added.h"

// Like nvcc's device link, it only registers an image.
static bool is_clangs_link(const Input *object) {
  return object->source && text_equal(object->source, "offload.wrapper.module");
}

// clang writes PTX of an older version than its toolkit's, so that dates nothing.
static unsigned major_of(const Input *object) {
  const Cuda *cuda = object->cuda;
  if (!cuda || family_of_input(object) || cuda_is_only_device_link(object) ||
      is_clangs_link(object))
    return 0;
  bool has_machine_code = ANY(each, cuda->programs, fatbin_has(each, CODE_MACHINE)) ||
                          ANY(each, cuda->modules, fatbin_has(&each->fatbin, CODE_MACHINE));
  return has_machine_code || !strstr(input_compiler(object), "clang")
             ? release_major(cuda_release(object))
             : 0;
}

void diagnose_runtime_version(const Evidence *evidence, Report *report) {
  const Resolution *resolution = evidence->plan->resolution;
  const Input *runtime = resolution_binding(resolution, name_of("__cudaRegisterFatBinary")).definer;
  unsigned major = runtime && family_of_input(runtime) ? runtime_of(runtime) : 0;
  const Input *first =
      FIND(each, resolution->objects, major && major_of(each) && major_of(each) != major);
  if (!first)
    return;
  unsigned own = major_of(first);
  Inputs objects = FILTER(each, resolution->objects, major_of(each) == own);
  Message *message = report_warning(report, WARN_RUNTIME_VERSION,
                                    "CUDA %u compiled %s, and the runtime is CUDA %u's", own,
                                    strings_summary(inputs_names(objects)), major);
  message_line(message, "the runtime is %s",
               runtime->archive ? runtime->archive->path : runtime->path);
  Strings changed = {0};
  FOR_EACH (object, (own < 13) != (major < 13) ? objects : (Inputs){0})
    FOR_EACH (symbol, object->symbols)
      if (symbol_is_needed(symbol) && symbol_changed_in_13(name_text(symbol->name)))
        strings_add_once(&changed, name_text(symbol->name));
  if (changed.count)
    message_line(message, "CUDA 13 changed the parameters of %s", strings_summary(changed));
  else
    message_line(message, "between major versions, functions change their parameters");
  message_line(message,
               "fix: recompile with CUDA %u, or link with the runtime of a CUDA %u toolkit", major,
               own);
}

// The runtime is of another major version than the toolkit that compiled the objects, or that made
// the device link.
#include "diagnose/finding.h"
#include "toolkit/api/added.h"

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

static Strings changed_calls(const Plan *plan, Inputs objects, const Input *runtime) {
  Strings names = {0};
  unsigned major = runtime_of(runtime);
  FOR_EACH (object, objects) {
    unsigned own = major_of(object);
    FOR_EACH (symbol, object->symbols)
      if (symbol_is_needed(symbol) &&
          resolution_binding(plan->resolution, symbol->name).definer == runtime &&
          symbol_differs_between(name_text(symbol->name), own, major))
        strings_add_once(&names, name_text(symbol->name));
  }
  return names;
}

// The user may know better than the table. Of a runtime that cudald adds, nobody does.
static void report_objects(const Plan *plan, Report *report, Inputs strangers,
                           const Input *runtime) {
  const Source *source = resolution_source(plan->resolution, runtime);
  Strings changed = changed_calls(plan, strangers, runtime);
  bool is_refused = changed.count && source && source->item->added;
  unsigned own = major_of(strangers.at[0]), major = runtime_of(runtime);
  Inputs objects = FILTER(each, strangers, major_of(each) == own);
  Message *message = report_warning(report, is_refused ? WARN_NONE : WARN_RUNTIME_VERSION,
                                    "CUDA %u compiled %s, and the runtime is CUDA %u's", own,
                                    strings_summary(inputs_names(objects)), major);
  message_line(message, "the runtime is %s",
               runtime->archive ? runtime->archive->path : runtime->path);
  if (changed.count)
    message_line(message, "CUDA %u changed the parameters of %s", own > major ? own : major,
                 strings_summary(changed));
  else
    message_line(message, "between major versions, functions change their parameters");
  message_line(message,
               "fix: recompile with CUDA %u, or link with the runtime of a CUDA %u toolkit", major,
               own);
}

static void report_device_link(const Plan *plan, Report *report, unsigned major) {
  Toolkit *toolkit = plan_toolkit(plan);
  Message *message = report_warning(report, WARN_RUNTIME_VERSION,
                                    "CUDA %u made the device link, and the runtime is CUDA %u's",
                                    toolkit_major(toolkit), major);
  message_line(message, "so the output needs a GPU driver for CUDA %u", toolkit_major(toolkit));
  message_line(message, "the toolkit is %s, as %s", toolkit_title(toolkit), toolkit->reason);
  message_line(message, "fix: name a CUDA %u toolkit that has nvlink with --cudald-toolkit=DIR",
               major);
}

void diagnose_runtime_version(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  const Input *runtime =
      resolution_binding(plan->resolution, name_of("__cudaRegisterFatBinary")).definer;
  unsigned major = runtime && family_of_input(runtime) ? runtime_of(runtime) : 0;
  if (!major)
    return;
  Inputs strangers =
      FILTER(each, plan->resolution->objects, major_of(each) && major_of(each) != major);
  if (strangers.count)
    report_objects(plan, report, strangers, runtime);
  else if (plan->device.modules.count && toolkit_major(plan_toolkit(plan)) > major)
    report_device_link(plan, report, major);
}

// Device code needs a function or variable that no module of the device link has.
#include "diagnose/finding.h"
#include "plan/prelinks.h"

#include <sys/param.h>

// nvcc gives each device function and variable a host symbol of the same name. clang does not, and
// a shared library may hide a variable's.
static const Input *find_definer(const Plan *plan, const DeviceReference *reference) {
  Name name = reference->name;
  const Input *definer = resolution_definer(plan->resolution, name);
  if (!definer)
    definer = FIND(
        object, plan->resolution->objects,
        ANY(each, cuda_modules(object), !each->has_host_symbols && module_defines(each, name)));
  if (!definer && reference->is_variable)
    definer =
        FIND(shared, sources_shared(&plan->resolution->sources), input_hides_entity(shared, name));
  return definer;
}

// The host link would fail next for these, so they belong in the same advice.
static Strings hidden_entities(const Plan *plan, Input *library) {
  Names undefined = plan->resolution->undefined;
  undefined.count = MIN(undefined.count, MOST_EXAMINED);
  return MAP_IF(Strings, name, undefined, input_hides_entity(library, name),
                text_demangle(name_text(name)));
}

static bool is_closed_by_clang(const Plan *plan, const Input *definer) {
  return ANY(each, cuda_modules(definer), !each->calls_registrar) && plan_has_clangs_link(plan);
}

static void explain_shared_definer(const Plan *plan, Message *message, Input *library,
                                   const char *it) {
  bool is_open = shared_open_modules(library).count;
  if (plan->line.is_shared || (is_open && !plan_makes_program(plan)))
    message_line(message,
                 "%s defines %s, but only a program's final link can reach into a shared library",
                 library->name, it);
  else
    message_line(message, "%s defines %s, but that shared library's device code is closed",
                 library->name, it);
  if (is_open && plan->facts->goal != GOAL_FINAL) {
    message_line(message, "fix: leave this step out, and link the program with cudald");
    return;
  }
  message_line(message,
               "fix: compile with nvcc -dc, and link %s with --cudald-device-link=off, to leave "
               "that to the program's link by cudald; or use a static library",
               plan->line.is_shared ? "both libraries" : library->name);
  message_line(message, "in CMake, that is -DCMAKE_CUDA_RESOLVE_DEVICE_SYMBOLS=OFF "
                        "-DCMAKE_CUDA_RUNTIME_LIBRARY=Shared -DCUDA_USE_STATIC_CUDA_RUNTIME=OFF, "
                        "with cudald's toolchain file");
  Strings hidden = hidden_entities(plan, library);
  if (hidden.count)
    message_line(message,
                 "%s also hides %s, so compile both with " EXPORT_ENTITIES
                 " (in CMake, add that to CMAKE_CUDA_FLAGS)",
                 library->name, strings_summary(hidden));
}

static void explain_definer(const Plan *plan, Report *report, Message *message,
                            const Finding *finding) {
  const Input *definer = finding->cause;
  const char *it = finding_word(finding, "it", "them");
  if (!definer) {
    message_line(message, "no object or static library on the line defines %s", it);
    if (plan->facts->goal == GOAL_DEVICE_LINK)
      message_line(message, "only a program's final link can reach into a shared library");
    message_line(message, "fix: add the one that does, compiled with nvcc -dc");
  } else if (definer->kind == INPUT_SHARED) {
    explain_shared_definer(plan, message, input_open(definer->path), it);
  } else if (is_closed_by_clang(plan, definer)) {
    message_line(message, "%s defines %s, but clang has made a device link of its own for that",
                 definer->name, it);
    message_line(message, "fix: compile first, and link the objects without --offload-link");
  } else if (definer->cuda && !definer->cuda->modules.count) {
    message_line(message, "%s defines %s, but was compiled as a whole program", definer->name, it);
    message_line(message, "fix: compile %s with nvcc -dc (or -rdc=true)",
                 input_source_name(definer));
    report->wants_modules = true;
  } else {
    message_line(message, "%s defines %s, but not for the device or not for this target",
                 definer->name, it);
    message_line(message, "fix: declare %s __device__ there, and compile with nvcc -dc", it);
  }
}

static void explain(const Evidence *evidence, Report *report, bool of_variables) {
  Findings findings = {0};
  FOR_EACH (reference, evidence->device->log.undefined)
    if (reference->is_variable == of_variables)
      findings_add(&findings, find_definer(evidence->plan, reference), reference->name,
                   reference->caller ? reference->caller->input->name : NULL);
  FOR_EACH (finding, findings) {
    Message *message =
        report_error(report, "device %s%s %s %s not available to the device link",
                     of_variables ? "variable" : "function", finding_word(finding, "", "s"),
                     strings_summary(finding->symbols), finding_word(finding, "is", "are"));
    message_line(message, "%s", finding_users(finding, of_variables ? "use" : "call"));
    explain_definer(evidence->plan, report, message, finding);
  }
}

void diagnose_device_undefined(const Evidence *evidence, Report *report) {
  explain(evidence, report, false);
  explain(evidence, report, true);
}

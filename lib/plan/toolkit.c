// Choosing the toolkit for a link, the first time that a repair needs one.
#include "plan/steps.h"
#include "target/cpu.h"
#include "toolkit/discover.h"

static Release release_of(const Input *object) {
  return object->cuda && !family_of_input(object) ? cuda_release(object) : 0;
}

static ToolkitRequirements find_requirements(const Plan *plan) {
  ToolkitRequirements required = {.setting = plan->settings->toolkit,
                                  .search_folders = plan->line.search_folders};
  FOR_EACH (object, plan->resolution->objects) {
    Release release = release_of(object);
    required.objects = release > required.objects ? release : required.objects;
    required.needs_tools |= object->cuda && object->cuda->modules.count;
  }
  FOR_EACH (shared, plan->resolution->shared)
    FOR_EACH (needed, shared->needed)
      if (!required.runtime_major)
        required.runtime_major = runtime_major(needed);
  return required;
}

static void adopt(Plan *plan, Toolkit *toolkit) {
  Strings folders = strings_from(plan->resolution->sources.folders, 0);
  vec_append(&folders, loader_folders());
  Catalog catalog = catalog_make(toolkit, folders);
  plan->catalog = XDUP(Catalog, &catalog);
}

Catalog *plan_find_catalog(Plan *plan) {
  if (!plan->catalog) {
    ToolkitRequirements required = find_requirements(plan);
    Toolkit *toolkit = toolkit_discover(&required).chosen;
    if (toolkit)
      adopt(plan, toolkit);
  }
  return plan->catalog;
}

Toolkit *plan_find_toolkit(Plan *plan) {
  return plan_find_catalog(plan) ? plan->catalog->toolkit : NULL;
}

Message *diagnose_newer_objects(Plan *plan, Release newer_than) {
  Inputs newer = {0};
  Release newest = 0;
  FOR_EACH (object, plan->resolution->objects) {
    Release release = release_of(object);
    if (release > newer_than) {
      vec_push(&newer, object);
      newest = release > newest ? release : newest;
    }
  }
  if (!newer.count || !newer_than)
    return NULL;
  Message *message = message_add(NULL, ERROR, "the objects are newer than the toolkit");
  message_line(message, "CUDA %s compiled %s", release_name(newest),
               strings_summary(inputs_names(newer)));
  message_line(message, "the toolkit is %s, as %s", toolkit_title(plan->catalog->toolkit),
               plan->catalog->toolkit->reason);
  message_line(message, "fix: name CUDA %s or later with --cudald-toolkit=DIR, or recompile",
               release_name(newest));
  return message;
}

static uint16_t machine_of_toolkit(const Toolkit *toolkit) {
  Input *runtime = input_open(toolkit->runtime);
  Inputs members = runtime->kind == INPUT_ARCHIVE ? archive_members(runtime) : (Inputs){0};
  uint16_t machine = members.count ? members.at[0]->machine : runtime->machine;
  return machine ? machine : cpu.machine;
}

static Message *diagnose_cpu(const Plan *plan, const Toolkit *toolkit) {
  uint16_t served = machine_of_toolkit(toolkit);
  const Input *foreign = NULL;
  FOR_EACH (object, plan->resolution->objects) {
    // The user's own file says more than a start file does.
    if (object->machine && (object->machine != served || served != cpu.machine) &&
        (!foreign || text_matches(foreign->name, "*crt*.o")))
      foreign = object;
  }
  if (!foreign)
    return NULL;
  Message *message = message_add(NULL, ERROR, "cannot link CUDA for the CPU of %s, which is %s",
                                 foreign->name, cpu_name(foreign->machine));
  message_line(message, "the toolkit at %s is for %s, and cudald repairs CUDA links for %s",
               toolkit->root, cpu_name(served), cpu_name(cpu.machine));
  message_line(message, "fix: compile for %s, or link with the nvcc of a toolkit for %s",
               cpu_name(cpu.machine), cpu_name(foreign->machine));
  return message;
}

Catalog *plan_catalog(Plan *plan, const char *need) {
  if (plan->has_vetted_toolkit)
    return plan->catalog;
  plan->has_vetted_toolkit = true;
  ToolkitRequirements required = find_requirements(plan);
  Discovery discovery = toolkit_discover(&required);
  Message *error;
  if (!discovery.chosen) {
    error = discovery_failure(&discovery);
    error->title = format("%s, but %s", need, error->title);
  } else {
    adopt(plan, discovery.chosen);
    error = diagnose_cpu(plan, discovery.chosen);
    // Within a major version, the tools are the judge.
    if (!error && required.objects &&
        release_major(required.objects) > toolkit_major(discovery.chosen))
      error = diagnose_newer_objects(plan, toolkit_release(discovery.chosen));
  }
  if (error)
    vec_push(&plan->messages, error);
  return error ? NULL : plan->catalog;
}

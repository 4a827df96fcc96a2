// Choosing the toolkit for a link, the first time that a repair needs one.
#include "base/file.h"
#include "load/system.h"
#include "plan/cpus.h"
#include "plan/edit.h"

static Release release_of(const Input *object) {
  return object->cuda && !family_of_input(object) ? cuda_release(object) : 0;
}

// The files whose GPU code the toolkit must be able to read.
static Inputs compiled_inputs(const Plan *plan) {
  Inputs inputs = FILTER(object, plan->resolution->objects, object->cuda);
  FOR_EACH (module, plan->device.library_modules)
    if (!inputs.count || vec_last(inputs) != module->input)
      vec_push(&inputs, module->input);
  return inputs;
}

void require_for_code(ToolkitRequirements *required, const Input *input) {
  Release release = release_of(input);
  required->objects = release > required->objects ? release : required->objects;
  required->needs_tools |= input->cuda->modules.count || input->kind == INPUT_SHARED;
}

void require_for_shared(ToolkitRequirements *required, const Input *shared) {
  FOR_EACH (needed, shared->dynamic.needed)
    if (!required->runtime_major)
      required->runtime_major = runtime_major(needed);
}

// A -l that is found in a system folder says nothing of what the user wants.
static bool is_named_runtime(const Source *source) {
  return source->input && !source->item->added &&
         family_of_input(source->input) == family_runtime &&
         (source->item->kind == ITEM_FILE ||
          !paths_contain(system_library_folders(), path_folder(source->input->path)));
}

static ToolkitRequirements find_requirements(const Plan *plan) {
  ToolkitRequirements required = {.setting = plan->settings->toolkit,
                                  .compiled_with = plan->settings->compiled_with,
                                  .search_folders = plan->line.search_folders,
                                  .objects = plan->facts->ir_needs};
  Inputs inputs = compiled_inputs(plan);
  cuda_read_releases(FILTER(each, inputs, !family_of_input(each)), plan->settings->jobs);
  FOR_EACH (input, inputs)
    require_for_code(&required, input);
  FOR_EACH (shared, plan->resolution->shared)
    require_for_shared(&required, shared);
  const Source *runtime = FIND(each, plan->resolution->sources.list, is_named_runtime(each));
  required.named_runtime = runtime ? runtime_of(input_load(runtime->input)) : 0;
  return required;
}

static Places find_places(const Plan *plan) {
  Strings hints = strings_from(plan->line.search_folders, 0);
  vec_push(&hints, path_folder(path_absolute(plan->line.output)));
  Places places = {strings_from(plan->resolution->sources.folders, 0),
                   .environments = environments_find(hints)};
  // A driver spells these in many ways, and they are large enough to be slow to list.
  Strings known = {0};
  paths_add_distinct(&known, system_library_folders());
  paths_add_distinct(&places.system, FILTER(folder, places.line, paths_contain(known, folder)));
  paths_add_distinct(&places.system, system_install_folders());
  return places;
}

static Discovery discover(const Plan *plan, ToolkitRequirements required) {
  Discovery discovery = toolkit_discover(&required);
  Inputs users = FILTER(object, plan->resolution->objects, !family_of_input(object));
  if (discovery.chosen)
    plan->memo->catalog = catalog_make(discovery.chosen, find_places(plan), users);
  return discovery;
}

Catalog *plan_catalog(const Plan *plan) {
  if (!plan->memo->catalog)
    discover(plan, find_requirements(plan));
  return plan->memo->catalog;
}

Toolkit *plan_used_toolkit(const Plan *plan) {
  return plan->memo->catalog ? plan->memo->catalog->toolkit : NULL;
}

Toolkit *plan_toolkit(const Plan *plan) {
  return plan_catalog(plan) ? plan_used_toolkit(plan) : NULL;
}

Release plan_later_toolkit(const Plan *plan) {
  ToolkitRequirements required = find_requirements(plan);
  required.objects = toolkit_release(plan_toolkit(plan)) + 1;
  Toolkit *later = toolkit_discover(&required).chosen;
  return later && toolkit_release(later) >= required.objects ? toolkit_release(later) : 0;
}

static bool is_builds_own(const Plan *plan, const Toolkit *toolkit) {
  const char *nvcc = plan->settings->compiled_with;
  return nvcc && !plan->settings->toolkit && toolkit->nvcc && path_same(nvcc, toolkit->nvcc);
}

Message *plan_newer_objects(const Plan *plan) {
  Toolkit *toolkit = plan_toolkit(plan);
  Release release = toolkit ? toolkit_release(toolkit) : 0;
  Inputs newer = FILTER(object, compiled_inputs(plan), release && release_of(object) > release);
  if (!newer.count)
    return NULL;
  const char *newest = release_name(find_requirements(plan).objects);
  Message *message = message_add(NULL, ERROR, "the objects are newer than the toolkit");
  bool is_vague = ANY(object, newer, ANY(each, cuda_modules(object), module_is_opaque(each)));
  message_line(message, "CUDA %s%s compiled %s", newest, is_vague ? " or later" : "",
               strings_summary(inputs_names(newer)));
  message_line(message, "the toolkit is %s, as %s", toolkit_title(toolkit), toolkit->reason);
  if (is_builds_own(plan, toolkit))
    message_line(message, "fix: put the nvcc of CUDA %s or later first on PATH, or recompile",
                 newest);
  else
    message_line(message, "fix: name CUDA %s or later with --cudald-toolkit=DIR, or recompile",
                 newest);
  return message;
}

bool plan_require_toolkit(Plan *plan, const char *need) {
  if (plan->has_vetted_toolkit)
    return plan->memo->catalog;
  plan->has_vetted_toolkit = true;
  ToolkitRequirements required = find_requirements(plan);
  Discovery discovery = discover(plan, required);
  Toolkit *toolkit = discovery.chosen;
  Message *error = toolkit ? cpus_check_toolkit(plan, toolkit) : discovery_failure(&discovery);
  if (!toolkit)
    error->title = format("%s, but %s", need, error->title);
  // Within a major version, the tools are the judge.
  if (!error && required.objects && release_major(required.objects) > toolkit_major(toolkit))
    error = plan_newer_objects(plan);
  if (error)
    vec_push(&plan->messages, error);
  return !error;
}

// Asks for the device link of the modules that modules.c has gathered, and fits the line to it.
#include "plan/host_uses.h"
#include "repair/repairs.h"

// Only the __start_ and __stop_ names refer to clang's table, and to lld those do not count as a
// use. GNU ld can be told to think the same.
static void keep_tables(Plan *plan) {
  if (plan->line.collects_garbage &&
      (plan->facts->flavor == LINKER_LLD ||
       ANY(item, plan->line.items,
           ANY(word, item->words, text_matches(word, "start-stop-gc -zstart-stop-gc")))))
    plan_add_option(plan, STRINGS("-z", "nostart-stop-gc"));
}

// A linker exports what the libraries on its line refer to. Only GNU ld looks at their libraries.
static void export_registrars(Plan *plan) {
  FOR_EACH (module, plan->device.library_modules)
    if (!flavor_is_like_gnu_ld(plan->facts->flavor) &&
        !vec_contains(plan->resolution->shared, module->input))
      plan_add_option(plan,
                      STRINGS(format("--export-dynamic-symbol=%s", name_text(module->registrar))));
}

// The default splits only once nvlink has shown the need.
static SplitChoice choose_split(const Plan *plan) {
  const Facts *facts = plan->facts;
  SplitChoice choice = plan->settings->split;
  if (plan->device.modules.count < 2 || modules_equal(facts->unsplittable, plan->device.modules))
    return SPLIT_OFF;
  return choice == SPLIT_NEEDED && !facts->outgrew_image ? SPLIT_OFF : choice;
}

static Recipient choose_recipient(const Facts *facts) {
  if (facts->goal == GOAL_FINAL)
    return FOR_THIS_LINK;
  return facts->goal == GOAL_RELOCATABLE || facts->hides_names ? FOR_ANY_LINK_HIDDEN : FOR_ANY_LINK;
}

static void complete_request(Plan *plan) {
  const Settings *settings = plan->settings;
  DeviceRequest *request = &plan->device;
  request->catalog = plan_catalog(plan);
  request->cpu = cpu;
  request->recipient = choose_recipient(plan->facts);
  request->options = (DeviceOptions){.archs = settings->archs,
                                     .gpus = settings->gpus,
                                     .split = choose_split(plan),
                                     .nvlink_flags = settings->nvlink_flags,
                                     .cc = settings->cc,
                                     .jobs = settings->jobs};
  request->uses = host_uses_find(plan, request->options.split != SPLIT_OFF);
  FOR_EACH (object, plan->resolution->objects)
    if (!object->archive && cuda_registers_kernels(object))
      vec_append(&request->loose_programs, object->cuda->programs);
}

static bool has_tabled_kernels(const Plan *plan) {
  return ANY(module, plan->device.modules, !module->calls_registrar);
}

static const char *advise(const Plan *plan) {
  if (plan->facts->goal == GOAL_DEVICE_LINK)
    return "nvcc cannot make this device link: make it with cudald -dlink";
  if (plan->device.library_modules.count)
    return "run nvcc -dlink on the objects of the program and its shared libraries together, and "
           "link its output into the program";
  if (has_tabled_kernels(plan))
    return "link with clang++ --offload-link, if no device code is shared with nvcc's objects";
  DeviceJob whole = device_link_whole(&plan->device_link);
  Strings options = MAP(Strings, target, whole.targets, arch_option(*target));
  if (device_uses_any_lto(&whole))
    vec_insert(&options, 0, "-dlto");
  return format("run nvcc -dlink %s on the objects compiled with -dc, and link its output too",
                strings_join(options, " "));
}

// The file to name as the cause. libcudadevrt may lead the list, and would be a poor one.
static const char *first_file(Modules modules) {
  const Module *own = FIND(module, modules, !module->is_runtime);
  return (own ? own : modules.at[0])->input->name;
}

static bool require_tools(Plan *plan) {
  const Toolkit *toolkit = plan_toolkit(plan);
  if (toolkit->nvlink && toolkit->fatbinary)
    return true;
  Message *message =
      plan_refuse(plan, "%s needs a device link, but the toolkit has no %s",
                  first_file(plan->device.modules), toolkit->nvlink ? "fatbinary" : "nvlink");
  message_line(message, "the toolkit is at %s, as %s", toolkit->root, toolkit->reason);
  message_line(message, "fix: install its compiler (the conda-forge package is cuda-nvcc-tools)");
  return false;
}

bool apply_device_link(Plan *plan) {
  if (!plan->device.modules.count || !require_tools(plan))
    return false;
  complete_request(plan);
  plan->device_link = device_link_plan(&plan->device);
  const DeviceLink *link = &plan->device_link;
  vec_append(&plan->messages, link->messages);
  FOR_EACH (dropped, link->dropped)
    plan_record(plan, format("drop the target %s", arch_name(dropped->target)), NULL,
                dropped->lacking ? dropped->lacking->input->name : NULL, dropped->advice);
  if (has_tabled_kernels(plan))
    keep_tables(plan);
  export_registrars(plan);
  plan_record(plan,
              format("device-link %s for %s", text_count(plan->device.modules.count, "module"),
                     strings_join(archs_names(link->targets), ", ")),
              NULL, first_file(plan->device.modules), advise(plan));
  return true;
}

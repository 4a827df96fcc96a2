// Settles the device link for the modules that repair_modules has gathered.
#include "device/choice.h"
#include "device/job.h"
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
  FOR_EACH (module, plan->shared_modules)
    if (!flavor_is_like_gnu_ld(plan->facts->flavor) &&
        !vec_contains(plan->resolution->shared, module->input))
      plan_add_option(plan,
                      STRINGS(format("--export-dynamic-symbol=%s", name_text(module->registrar))));
}

bool repair_device_link(Plan *plan) {
  if (!plan->modules.count)
    return false;
  const Toolkit *toolkit = plan_toolkit(plan);
  // libcudadevrt, if it is there, leads the line.
  bool skips = plan->modules.count > 1 && plan->modules.at[0]->is_runtime;
  const char *first = plan->modules.at[skips]->input->name;
  if (!toolkit->nvlink || !toolkit->fatbinary) {
    Message *message = plan_refuse(plan, "%s needs a device link, but the toolkit has no %s", first,
                                   toolkit->nvlink ? "fatbinary" : "nvlink");
    message_line(message, "the toolkit is at %s, as %s", toolkit->root, toolkit->reason);
    message_line(message, "fix: install its compiler (the conda-forge package is cuda-nvcc-tools)");
    return false;
  }
  targets_choose(plan);
  if (!messages_have_error(plan->messages)) {
    plan->keeps_kernels_for = pruning_obstacle(plan);
    split_choose(plan);
  }

  const char *action = format("device-link %s for %s", text_count(plan->modules.count, "module"),
                              strings_join(archs_names(plan->targets), ", "));
  Strings options = MAP(Strings, target, plan->targets, arch_option(*target));
  DeviceJob job = device_job(plan);
  if (device_uses_any_lto(&job))
    vec_insert(&options, 0, "-dlto");
  const char *advice =
      format("run nvcc -dlink %s on the objects compiled with -dc, and link its output too",
             strings_join(options, " "));
  if (ANY(module, plan->modules, !module->calls_registrar)) {
    advice = "link with clang++ --offload-link, if no device code is shared with nvcc's objects";
    keep_tables(plan);
  }
  if (plan->shared_modules.count) {
    advice = "run nvcc -dlink on the objects of the program and its shared libraries together, and "
             "link its output into the program";
    export_registrars(plan);
  }
  plan_record(plan, action, NULL, first, advice);
  return true;
}

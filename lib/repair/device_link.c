// Settles the device link for the modules that repair_modules has gathered.
#include "device/choice.h"
#include "device/job.h"
#include "repair/repairs.h"

bool repair_device_link(Plan *plan) {
  if (!plan->modules.count)
    return false;
  const Toolkit *toolkit = plan_toolkit(plan);
  // libcudadevrt, if it is there, leads the line.
  bool skips = plan->modules.count > 1 && module_id_is_runtime(plan->modules.at[0]->id);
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
  plan_record(plan, action, NULL, first, advice);
  return true;
}

// Which GPU driver a program gets here, whether it starts, and which others it hides.
#include "doctor/gpu_driver.h"

#include "base/file.h"
#include "gpus.h"
#include "load/system.h"
#include "target/cpu.h"
#include "toolkit/installed.h"

typedef struct {
  int error;
  const char *cause, *fix;
} Refusal;

enum { NO_DEVICE = 100 };

static const Refusal refusals[] = {
    {34, "it is a stub, for linking only", "take its folder out of LD_LIBRARY_PATH"},
    {NO_DEVICE, "it finds no GPU",
     "see that CUDA_VISIBLE_DEVICES names one, and that a container is started with --gpus"},
    {802, "the system is not ready", "start the service nvidia-fabricmanager"},
    {803, "it is not of the kernel module's version",
     "restart the machine after an update, or remove the stray copy"},
    {804, "it is for forward compatibility, which this GPU does not support",
     "remove the package cuda-compat, or update the machine's own driver"},
};

static const Refusal other_refusal = {
    0, "it gives no reason", "see that nvidia-smi works, and that the module nvidia_uvm is loaded"};

// Every such file that the loader could take, in its order.
static Strings find_copies(void) {
  Strings paths =
      MAP(Strings, folder, path_list("LD_LIBRARY_PATH"), path_join(folder, DRIVER_LIBRARY));
  const char *cached = system_cached_path(DRIVER_LIBRARY, native_cpu->machine);
  if (cached)
    vec_push(&paths, cached);
  FOR_EACH (folder, system_install_folders())
    vec_push(&paths, path_join(folder, DRIVER_LIBRARY));
  Strings copies = {0};
  FOR_EACH (path, paths)
    if (file_is_regular(path) && file_machine(path) == native_cpu->machine &&
        !paths_contain(copies, path))
      vec_push(&copies, path);
  return copies;
}

static void report_refusal(Checkup *checkup, const LocalGpus *local, Strings hidden) {
  const Refusal *refusal = FIND_ROW(row, refusals, row->error == local->error);
  if (!refusal)
    refusal = &other_refusal;
  const char *cause = format("%s (error %d)", refusal->cause, local->error);
  checkup_row(checkup, "failure", cause);
  const char *fix = refusal->fix;
  if (hidden.count && local->error != NO_DEVICE)
    fix = format("put %s first in LD_LIBRARY_PATH, or %s", path_folder(hidden.at[0]), fix);
  checkup_problem(checkup, WARNING, format("%s will not start: %s", local->path, cause), fix);
}

static void show_gpus(Checkup *checkup, const LocalGpus *local, Toolkit *toolkit) {
  if (toolkit && release_major(local->driver) < toolkit_major(toolkit))
    checkup_problem(checkup, WARNING, "the driver is too old for the toolkit's programs",
                    format("update it, or use CUDA %u", release_major(local->driver)));
  FOR_EACH (gpu, local->gpus) {
    checkup_list(checkup, "GPU", format("%s (%s)", gpu->name, arch_name(gpu->arch)));
    if (toolkit && gpu->arch.number < toolkit_oldest_arch(toolkit).number)
      checkup_problem(checkup, WARNING,
                      format("the toolkit cannot build for %s", arch_name(gpu->arch)),
                      "use CUDA 12");
  }
}

void checkup_gpu_driver(Checkup *checkup, Toolkit *toolkit) {
  LocalGpus local = gpus_ask();
  Strings copies = find_copies();
  checkup->heading = "Driver and GPU";
  checkup_row(checkup, "driver",
              local.driver ? format("for CUDA %s", release_name(local.driver))
                           : "none: programs link here, but need NVIDIA's driver and a GPU to run");
  if (local.failure && copies.count) {
    checkup_row(checkup, "failure", local.failure);
    checkup_problem(checkup, WARNING,
                    format("%s cannot be loaded: %s", copies.at[0], local.failure),
                    "install all of the driver's libraries, or remove that copy");
  }
  if (!local.path)
    return;
  checkup_row(checkup, "file", local.path);
  Strings hidden = FILTER(path, copies, !path_same(path, local.path));
  FOR_EACH (path, hidden)
    checkup_list(checkup, "hides", path);
  if (local.error)
    report_refusal(checkup, &local, hidden);
  if (local.driver)
    show_gpus(checkup, &local, toolkit);
}

#include "device/job.h"

bool device_uses_lto(const DeviceJob *job, Arch target) {
  bool has_ir = false, needs_ir = false;
  FOR_EACH (module, job->modules) {
    bool as_ir = false, otherwise = false;
    FOR_EACH (code, module->fatbin.codes)
      *(code->kind == CODE_LTO ? &as_ir : &otherwise) |= code_supplies(code, target);
    has_ir |= as_ir && !family_of_input(module->input);
    needs_ir |= as_ir && !otherwise;
  }
  return needs_ir || (has_ir && job->catalog->toolkit->nvvm);
}

bool device_uses_any_lto(const DeviceJob *job) {
  return ANY(target, job->targets, device_uses_lto(job, *target));
}

bool device_compiles(const DeviceJob *job, const Module *module, Arch target) {
  bool has_machine_code = false, has_ir = false;
  FOR_EACH (code, module->fatbin.codes) {
    has_machine_code |= code->kind == CODE_MACHINE && code_supplies(code, target);
    has_ir |= code->kind == CODE_LTO && code_supplies(code, target);
  }
  return !has_machine_code || (has_ir && device_uses_lto(job, target));
}

// -g would also switch off the optimisation of any other module that nvlink compiles.
static bool wants_debug(const DeviceJob *job) {
  bool has_debug = ANY(module, job->modules, fatbin_is_debug(&module->fatbin));
  FOR_EACH (module, job->modules)
    FOR_EACH (target, job->targets)
      if (has_debug && !fatbin_is_debug(&module->fatbin) && !module_id_is_runtime(module->id) &&
          device_compiles(job, module, *target))
        return false;
  return has_debug;
}

DeviceJob device_job(const Plan *plan) {
  DeviceJob job = {.catalog = plan_catalog(plan),
                   .modules = plan->modules,
                   .targets = plan->targets,
                   .prunes = !plan->keeps_kernels_for,
                   .flags = plan->settings->nvlink_flags};
  job.is_debug = wants_debug(&job);
  return job;
}

bool device_jobs_equal(const DeviceJob *a, const DeviceJob *b) {
  return modules_equal(a->modules, b->modules) && a->targets.count == b->targets.count &&
         ALL(ours, a->targets, ANY(theirs, b->targets, arch_equal(*ours, *theirs))) &&
         a->prunes == b->prunes && a->catalog->toolkit == b->catalog->toolkit;
}

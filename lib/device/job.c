#include "device/job.h"

static bool supplies_as(const Module *module, CodeKind kind, Arch target) {
  if (module->is_redundant)
    return kind == CODE_MACHINE;
  return ANY(code, module->fatbin.codes, code->kind == kind && code_supplies(code, target));
}

static bool calls_for_lto(const DeviceJob *job, const Module *module, Arch target) {
  bool is_wanted = job->catalog->toolkit->nvvm && !family_of_input(module->input);
  bool has_other =
      supplies_as(module, CODE_MACHINE, target) || supplies_as(module, CODE_PTX, target);
  return supplies_as(module, CODE_LTO, target) && (is_wanted || !has_other);
}

bool device_uses_lto(const DeviceJob *job, Arch target) {
  return ANY(module, job->modules, calls_for_lto(job, module, target));
}

bool device_uses_any_lto(const DeviceJob *job) {
  return ANY(target, job->targets, device_uses_lto(job, *target));
}

bool device_compiles(const DeviceJob *job, const Module *module, Arch target) {
  return !supplies_as(module, CODE_MACHINE, target) ||
         (supplies_as(module, CODE_LTO, target) && device_uses_lto(job, target));
}

// -g would also switch off the optimisation of any other module that nvlink compiles.
static bool wants_debug(const DeviceJob *job) {
  bool has_debug = ANY(module, job->modules, fatbin_is_debug(&module->fatbin));
  FOR_EACH (module, job->modules)
    FOR_EACH (target, job->targets)
      if (has_debug && !fatbin_is_debug(&module->fatbin) && !module->is_runtime &&
          device_compiles(job, module, *target))
        return false;
  return has_debug;
}

DeviceJob device_job(const Plan *plan) {
  DeviceJob job = {.catalog = plan_catalog(plan),
                   .modules = plan->modules,
                   .targets = plan->targets,
                   .prunes = !plan->keeps_kernels_for,
                   .cc = plan->settings->cc,
                   .flags = plan->settings->nvlink_flags,
                   .bundles = plan->bundles};
  job.is_debug = wants_debug(&job);
  return job;
}

DeviceJobs device_job_split(const DeviceJob *job) {
  DeviceJobs parts = {0};
  FOR_EACH (bundle, job->bundles) {
    DeviceJob part = *job;
    part.modules = bundle->modules;
    part.references = bundle->references;
    part.bundles = (Bundles){0};
    vec_push(&parts, part);
  }
  return parts;
}

static bool bundles_equal(Bundles a, Bundles b) {
  for (size_t i = 0; i < a.count && a.count == b.count; i++)
    if (!modules_equal(a.at[i].modules, b.at[i].modules))
      return false;
  return a.count == b.count;
}

bool device_jobs_equal(const DeviceJob *a, const DeviceJob *b) {
  return modules_equal(a->modules, b->modules) && bundles_equal(a->bundles, b->bundles) &&
         a->targets.count == b->targets.count &&
         ALL(ours, a->targets, ANY(theirs, b->targets, arch_equal(*ours, *theirs))) &&
         a->prunes == b->prunes && a->catalog->toolkit == b->catalog->toolkit;
}

uint64_t device_effort(const Module *module, Arch target) {
  enum { RECOMPILING_FACTOR = 40 };
  uint64_t size = 0;
  FOR_EACH (code, module->fatbin.codes)
    if (code_supplies(code, target) && (code->kind == CODE_MACHINE || !size))
      size = code->full_size;
  return target.number < FIRST_RECOMPILED_ARCH
             ? size
             : size + RECOMPILING_FACTOR * module->ties.instructions;
}

Bytes device_image(const DeviceResult *result) {
  return result->images.count ? result->images.at[0].bytes : (Bytes){0};
}

#include "device/job.h"

static Release release_for(const DeviceJob *job, Arch target) {
  return toolkit_release_for(job->catalog->toolkit, target);
}

bool device_supplies(const DeviceJob *job, const Module *module, Arch target) {
  return module_supplies(module, target, release_for(job, target));
}

const Code *device_code_for(const DeviceJob *job, const Module *module, Arch target) {
  return module_code_for(module, target, release_for(job, target));
}

static bool supplies_as(const DeviceJob *job, const Module *module, CodeKind kind, Arch target) {
  if (module->is_redundant)
    return kind == CODE_MACHINE;
  return ANY(code, module->fatbin.codes,
             code->kind == kind && code_serves(code, target, release_for(job, target)));
}

static bool calls_for_lto(const DeviceJob *job, const Module *module, Arch target) {
  bool is_wanted = job->catalog->toolkit->nvvm && !family_of_input(module->input);
  bool has_other =
      supplies_as(job, module, CODE_MACHINE, target) || supplies_as(job, module, CODE_PTX, target);
  return supplies_as(job, module, CODE_LTO, target) && (is_wanted || !has_other);
}

bool device_uses_lto(const DeviceJob *job, Arch target) {
  return ANY(module, job->modules, calls_for_lto(job, module, target));
}

bool device_uses_any_lto(const DeviceJob *job) {
  return ANY(target, job->targets, device_uses_lto(job, *target));
}

bool device_takes_ir(const DeviceJob *job, const Module *module, Arch target) {
  return supplies_as(job, module, CODE_LTO, target) && device_uses_lto(job, target);
}

bool device_compiles(const DeviceJob *job, const Module *module, Arch target) {
  return !supplies_as(job, module, CODE_MACHINE, target) || device_takes_ir(job, module, target);
}

static bool job_equal(const DeviceJob *a, const DeviceJob *b) {
  return modules_equal(a->modules, b->modules) && a->targets.count == b->targets.count &&
         ALL(ours, a->targets, ANY(theirs, b->targets, arch_equal(*ours, *theirs))) &&
         a->prunes == b->prunes && a->catalog->toolkit == b->catalog->toolkit;
}

bool device_jobs_equal(DeviceJobs a, DeviceJobs b) {
  if (a.count != b.count)
    return false;
  for (size_t i = 0; i < a.count; i++)
    if (!job_equal(&a.at[i], &b.at[i]))
      return false;
  return true;
}

uint64_t device_effort(const DeviceJob *job, const Module *module, Arch target) {
  enum { RECOMPILING_FACTOR = 40, COMPILING_FACTOR = 400 };
  if (module->surveyed.count)
    return COMPILING_FACTOR * module->ties.instructions;
  uint64_t size = 0;
  FOR_EACH (code, module->fatbin.codes)
    if (code_serves(code, target, release_for(job, target)) &&
        (code->kind == CODE_MACHINE || !size))
      size = code->full_size;
  return target.number < FIRST_RECOMPILED_ARCH
             ? size
             : size + RECOMPILING_FACTOR * module->ties.instructions;
}

Bytes device_image(const DeviceResult *result) {
  return result->images.count ? result->images.at[0].bytes : (Bytes){0};
}

Module *device_runtime_module(Catalog *catalog) {
  const Library *library = catalog_named(catalog, "cudadevrt", true);
  if (!library)
    return NULL;
  FOR_EACH (member, archive_members(library_input(library)))
    if (cuda_modules(member).count)
      return member->cuda->modules.at[0];
  return NULL;
}

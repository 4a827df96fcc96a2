#include "device/survey.h"

#include "format/gpu/ptx.h"
#include "input/host_code.h"

static DeviceJob start_survey(const DeviceJob *whole, Arch target) {
  DeviceJob job = {whole->catalog, whole->cpu,
                   .flags = STRINGS("-r", "-emit-ptx", "-Xnvvm=-opt=0")};
  vec_push(&job.targets, target);
  return job;
}

DeviceJobs survey_each_module(const DeviceJob *whole) {
  DeviceJobs jobs = {0};
  FOR_EACH (target, whole->targets) {
    FOR_EACH (module, whole->modules) {
      if (module->is_runtime || !device_takes_ir(whole, module, *target) ||
          ANY(seen, module->surveyed, arch_equal(*seen, *target)))
        continue;
      vec_push(&jobs, start_survey(whole, *target));
      vec_push(&vec_last(jobs).modules, module);
    }
  }
  return jobs;
}

// Two definitions of a name would fail the survey, so the first member on the line has it.
static bool claim_names(NameMap *definers, Module *module) {
  Symbols symbols = module_symbols(module);
  if (ANY(symbol, symbols, symbol_is_strong(symbol) && name_map_get(definers, symbol->name)))
    return false;
  FOR_EACH (symbol, symbols)
    if (!name_map_get(definers, symbol->name) && symbol_is_defined(symbol))
      name_map_set(definers, symbol->name, module);
  return true;
}

DeviceJob survey_members(const DeviceJob *whole, Modules members) {
  DeviceJob job = start_survey(whole, vec_last(whole->targets));
  NameMap definers = {0};
  FOR_EACH (module, members)
    if (module->has_fatbin && module_is_opaque(module) &&
        device_supplies(&job, module, job.targets.at[0]) && claim_names(&definers, module))
      vec_push(&job.modules, module);
  free(definers.at);
  return job;
}

void survey_follow(const DeviceJob *job, Bytes ptx, Names *wanted) {
  NameMap uses = ptx_read_uses(ptx), definers = {0};
  NameSet seen = {0};
  FOR_EACH (module, job->modules)
    claim_names(&definers, module);
  Names queue = {0};
  vec_append(&queue, *wanted);
  for (size_t i = 0, known = queue.count; i < queue.count; i++) {
    Name name = queue.at[i];
    const Names *used = name_map_get(&uses, name);
    if (!used || !name_set_add(&seen, name))
      continue;
    vec_append(&queue, *used);
    Module *module = name_map_get(&definers, name);
    if (!module || !name_set_add(&seen, module->wrapper))
      continue;
    // The member comes into the link, and with it the kernels that its host code launches.
    if (i >= known)
      vec_push(wanted, name);
    FOR_EACH (symbol, module_symbols(module))
      if (name_map_get(&uses, symbol->name) && host_lists_reference(module->input, symbol->name))
        vec_push(&queue, symbol->name);
  }
}

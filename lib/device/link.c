#include "device/link.h"

#include "device/split.h"
#include "device/survey.h"

// -g would also switch off the optimisation of any other module that nvlink compiles.
static bool wants_debug(const DeviceJob *job) {
  if (!ANY(module, job->modules, fatbin_is_debug(&module->fatbin)))
    return false;
  FOR_EACH (module, job->modules)
    if (!fatbin_is_debug(&module->fatbin) && !module->is_runtime &&
        ANY(target, job->targets, device_compiles(job, module, *target)))
      return false;
  return true;
}

// nvlink writes the number into the image, so it cannot follow the cores. emit/device/ration.h
// keeps the threads within those.
static unsigned choose_lto_threads(const DeviceJob *job) {
  enum { THREADS = 16 };
  bool is_users_choice = ANY(flag, job->flags, strstr(flag, "-split-compile"));
  if (is_users_choice || job->is_debug || !device_uses_any_lto(job))
    return 0;
  return toolkit_release(job->catalog->toolkit) >= RELEASE(12, 1) ? THREADS : 0;
}

DeviceJob device_link_whole(const DeviceLink *link) {
  const DeviceRequest *request = link->request;
  DeviceJob job = {.catalog = request->catalog,
                   .cpu = request->cpu,
                   .modules = request->modules,
                   .targets = link->targets,
                   .prunes = !link->why_unpruned,
                   .cc = request->options.cc,
                   .flags = request->options.nvlink_flags};
  job.is_debug = wants_debug(&job);
  job.lto_threads = choose_lto_threads(&job);
  return job;
}

DeviceLink device_link_plan(const DeviceRequest *request) {
  TargetChoice choice = targets_choose(request);
  DeviceLink link = {.request = request,
                     .targets = choice.targets,
                     .dropped = choice.dropped,
                     .why_unpruned = request->uses.why_incomplete,
                     .messages = choice.messages};
  if (messages_have_error(link.messages))
    return link;
  DeviceJob whole = device_link_whole(&link);
  if (request->options.split != SPLIT_OFF && request->modules.count > 1) {
    link.why_unsplit = split_obstacle(request, &whole);
    if (!link.why_unsplit)
      link.surveys = survey_each_module(&whole);
    if (!link.why_unsplit && !link.surveys.count)
      link.images = split_into_images(request, &whole);
  }
  if (!link.images.count)
    vec_push(&link.images, whole);
  return link;
}

// A weak reference to a wrapper pulls no member out of an archive.
Symbols device_link_symbols(const DeviceRequest *request) {
  Symbols symbols = {0};
  FOR_EACH (module, request->modules) {
    if (module->calls_registrar)
      vec_push(&symbols, (Symbol){module->registrar, SYMBOL_DEFINED});
    if (module->is_in_output)
      vec_push(&symbols,
               (Symbol){module->wrapper, request_pulls(request, module) ? 0 : SYMBOL_WEAK});
  }
  FOR_EACH (call, STRINGS("__cudaRegisterFatBinary", "__cudaRegisterFatBinaryEnd",
                          "__cudaUnregisterFatBinary", "atexit"))
    vec_push(&symbols, (Symbol){name_of(call), 0});
  return symbols;
}

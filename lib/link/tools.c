// The tools that run before the real linker, and the facts that each can add.
#include "base/file.h"
#include "device/compare.h"
#include "device/offers.h"
#include "device/survey.h"
#include "emit/nvlink.h"
#include "link/steps.h"
#include "target/cpu.h"
#include "toolkit/compilers.h"

bool link_ask_compiler(Link *link) {
  FOR_EACH (name, link->attempt.plan->questions) {
    Strings command = cpu == native_cpu ? strings_from(link->compiler, 0)
                                        : compiler_for_cross_link(link->settings.cc);
    vec_push(&command, format("-print-file-name=%s", name));
    char *path = command.count > 1 ? process_ask(command) : NULL;
    bool is_found = path && *path == '/' && file_is_regular(path);
    table_set(&link->facts.compiler_files, name, is_found ? path : "");
  }
  return link->attempt.plan->questions.count;
}

// An accident shows neither that the code is old nor that it is not.
static DeviceResult link_again(const Plan *plan, const Prelink *prelink, const DeviceJob *job) {
  DeviceResult result = nvlink_run(job, plan->settings);
  if (result.is_accident)
    fatal("cannot check the device link in %s: %s", prelink->link->name, result.failure);
  return result;
}

// A prelink lists its modules in nvlink's order or, if gcc optimised it, in the reverse. So a
// difference must show in both orders.
static bool is_stale(const Plan *plan, const Prelink *prelink) {
  Comparison comparison = compare_prepare(plan, prelink);
  if (!comparison.old.count)
    return false;
  DeviceJob jobs[] = {comparison.job, comparison.job};
  jobs[1].modules = (Modules){0};
  for (size_t i = prelink->modules.count; i-- > 0;)
    vec_push(&jobs[1].modules, prelink->modules.at[i]);

  DeviceResult pruned[COUNT_OF(jobs)];
  for (size_t i = 0; i < COUNT_OF(jobs); i++) {
    pruned[i] = link_again(plan, prelink, &jobs[i]);
    if (!pruned[i].failure && !compare_differs(&comparison, &pruned[i]))
      return false;
  }
  for (size_t i = 0; i < COUNT_OF(jobs); i++) {
    jobs[i].prunes = false;
    DeviceResult whole = pruned[i].failure ? pruned[i] : link_again(plan, prelink, &jobs[i]);
    if (!compare_is_stale(&comparison, &pruned[i], &whole))
      return false;
  }
  return true;
}

bool link_compare_prelinks(Link *link) {
  const Plan *plan = link->attempt.plan;
  if (!plan_is_finished(plan))
    return false;
  FOR_EACH (prelink, prelinks_find(plan)) {
    if (vec_contains(link->compared_prelinks, prelink->link))
      continue;
    vec_push(&link->compared_prelinks, prelink->link);
    if (is_stale(plan, prelink)) {
      vec_push(&link->facts.stale_prelinks, prelink->link);
      return true;
    }
  }
  return false;
}

// Most chains are short, and a survey compiles every such member, needed or not.
static void look_ahead(Link *link) {
  enum { LEVELS_BEFORE_SURVEY = 3 };
  const Plan *plan = link->attempt.plan;
  DeviceJob job =
      ++link->levels_revealed < LEVELS_BEFORE_SURVEY ? (DeviceJob){0} : survey_job(plan);
  if (job.modules.count && !link->survey.data)
    link->survey = nvlink_output(&job, plan->settings);
  if (job.modules.count)
    survey_follow(&job, link->survey, &link->facts.device_wanted);
}

bool link_device_code(Link *link) {
  const Plan *plan = link->attempt.plan;
  if (!plan->modules.count || !plan_can_run(plan))
    return false;
  DeviceJob job = device_job(plan);
  if (!device_jobs_equal(&job, &link->device_job)) {
    link->device_result = nvlink_run(&job, plan->settings);
    link->device_job = job;
    if (link->device_result.was_cached && plan->settings->verbose)
      note("the device image%s came from the cache",
           link->device_result.images.count > 1 ? "s" : "");
  }
  link->attempt.device = link->device_result;

  // Several releases share one version of the IR, and yet cannot read what the later ones write.
  const NvlinkLog *log = &link->device_result.log;
  Release later = log->rejected_ir ? plan_later_toolkit(plan) : 0;
  if (later > link->facts.ir_needs) {
    link->facts.ir_needs = later;
    return true;
  }

  if (log->outgrew_image && plan->settings->split == SPLIT_NEEDED && !link->facts.outgrew_image) {
    link->facts.outgrew_image = true;
    return true;
  }

  // LTO IR hides what it calls, so only nvlink can tell.
  Names *wanted = &link->facts.device_wanted;
  size_t known = wanted->count;
  FOR_EACH (reference, log->undefined)
    vec_push(wanted, reference->name);
  *wanted = names_distinct(*wanted);
  if (wanted->count > known)
    look_ahead(link);
  const Module *runtime = log->took_runtime ? device_runtime_module(job.catalog) : NULL;
  if (runtime)
    names_add_once(wanted, runtime->wrapper);
  return wanted->count > known;
}

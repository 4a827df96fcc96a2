// The tools that run before the real linker, and the facts that each can add.
#include "base/file.h"
#include "device/survey.h"
#include "emit/device/nvlink.h"
#include "link/steps.h"
#include "plan/query.h"
#include "repair/device/offers.h"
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

// Most chains are short, and a survey compiles every such member, needed or not.
static void look_ahead(Link *link) {
  enum { LEVELS_BEFORE_SURVEY = 3 };
  if (++link->levels_revealed < LEVELS_BEFORE_SURVEY)
    return;
  const Plan *plan = link->attempt.plan;
  DeviceJob job = survey_members(plan->device_link.images.at, modules_in_libraries(plan));
  if (!job.modules.count)
    return;
  if (!link->survey.data)
    link->survey = nvlink_survey((DeviceJobs){&job, 1, 1}, plan->settings).at[0];
  survey_follow(&job, link->survey, &link->facts.device_wanted);
}

// Where nvlink refuses a split link, the whole one has the last word, so splitting breaks no link.
static bool learn_split_failure(Link *link) {
  const Plan *plan = link->attempt.plan;
  const DeviceResult *result = &link->device_result;
  if (plan->device_link.images.count < 2 || !result->failure || result->is_accident)
    return false;
  link->facts.unsplittable = plan->device.modules;
  link->facts.split_failure = result->failure;
  return true;
}

// Several releases share one version of the IR, and yet cannot read what the later ones write.
static bool learn_later_ir(Link *link) {
  Release later = link->device_result.log.rejected_ir ? plan_later_toolkit(link->attempt.plan) : 0;
  if (later <= link->facts.ir_needs)
    return false;
  link->facts.ir_needs = later;
  return true;
}

static bool learn_overflow(Link *link) {
  if (!link->device_result.log.outgrew_image || link->facts.outgrew_image ||
      link->settings.split != SPLIT_NEEDED)
    return false;
  link->facts.outgrew_image = true;
  return true;
}

// LTO IR hides what it calls, so only nvlink can tell.
static bool learn_wanted_names(Link *link) {
  const NvlinkLog *log = &link->device_result.log;
  Names *wanted = &link->facts.device_wanted;
  size_t known = wanted->count;
  FOR_EACH (reference, log->undefined)
    vec_push(wanted, reference->name);
  *wanted = names_distinct(*wanted);
  if (wanted->count > known)
    look_ahead(link);
  const Module *runtime =
      log->took_runtime ? device_runtime_module(plan_catalog(link->attempt.plan)) : NULL;
  if (runtime)
    names_add_once(wanted, runtime->wrapper);
  return wanted->count > known;
}

static bool learn_surveys(const Plan *plan) {
  DeviceJobs jobs = plan->device_link.surveys;
  if (!jobs.count)
    return false;
  Surveys surveys = nvlink_survey(jobs, plan->settings);
  for (size_t i = 0; i < jobs.count; i++)
    module_read_survey(jobs.at[i].modules.at[0], jobs.at[i].targets.at[0], surveys.at[i]);
  return true;
}

bool link_device_code(Link *link) {
  const Plan *plan = link->attempt.plan;
  DeviceJobs jobs = plan->device_link.images;
  if (!jobs.count || !plan_can_run(plan))
    return false;
  if (learn_surveys(plan))
    return true;
  if (!device_jobs_equal(jobs, link->device_jobs)) {
    link->device_result = nvlink_run(jobs, plan->settings);
    link->device_jobs = jobs;
    if (link->device_result.was_cached && plan->settings->verbose)
      note("the device image%s came from the cache", jobs.count > 1 ? "s" : "");
  }
  link->attempt.device = link->device_result;
  link->attempt.device.images = trim_images(&link->attempt.packer, link->device_result.images);
  return learn_wanted_names(link) || learn_split_failure(link) || learn_later_ir(link) ||
         learn_overflow(link);
}

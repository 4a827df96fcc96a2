// The output is followed through the dynamic loader. GNU ld looks for the libraries of libraries
// too, so what would stop the loader can also be why a link has failed.
#include "base/file.h"
#include "diagnose/finding.h"
#include "load/obstacles.h"
#include "target/cpu.h"
#include "toolkit/glance.h"
#include "toolkit/installed.h"

// This machine's loader says nothing of a program for another system.
static bool is_for_this_machine(const Plan *plan, const Input *output) {
  const char *loader = output->dynamic.interpreter, *sysroot = path_real(plan->line.sysroot);
  return output->machine == native_cpu->machine &&
         (!loader || path_same(loader, native_cpu->loader)) &&
         !(strlen(sysroot) > 1 &&
           ANY(shared, plan->resolution->shared,
               family_of_input(shared) &&
                   text_starts(path_real(shared->path), path_join(sysroot, ""))));
}

static bool shows_cuda(const Loaded *loaded) {
  return loaded->family || (loaded->file && file_shows_cuda(loaded->file->path));
}

// Whether the linker has named the library, or one of libstdc++'s versions for that library.
static bool is_in_log(const Loaded *library, const char *log) {
  if (!library || !library->needer)
    return false;
  return strstr(log, library->name) || (library->file && strstr(log, library->file->path)) ||
         (text_starts(library->name, "libstdc++") && strstr(log, "@GLIBCXX"));
}

void diagnose_loading(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  Load load = plan_describe_load(plan);
  if (evidence->output && evidence->output->file)
    load.root = evidence->output->file;
  if (!is_for_this_machine(plan, input_load_dynamic(load.root)) || plan_is_static(plan))
    return;
  load.reads_environment = true;
  load.root->dynamic.is_program = !plan->line.is_shared;
  vec_append(&load.spare_folders, plan->line.search_folders);
  if (evidence->log)
    load.preloaded = plan->resolution->shared;
  else if (plan->line.is_shared || plan->awaits_install)
    load.preloaded =
        FILTER(each, plan->resolution->shared, family_goes_with_program(family_of_input(each)));
  loader_start(&load);
  if (!plan_involves_cuda(plan) && !ANY(loaded, load.files, shows_cuda(loaded)))
    return;
  loader_open_parts(&load);
  if (runtime_is_static(plan))
    loader_open(&load, load.files.at[0], DRIVER_LIBRARY);

  ObstacleScope scope = {plan->settings->toolkit, .is_link = true, .has_failed = evidence->log,
                         .told =
                             FILTER(name, report->names, !vec_contains(report->unexplained, name))};
  const char *log = evidence->log;
  FOR_EACH (obstacle, load_obstacles(&load, scope)) {
    Message *message = obstacle->message;
    if (log && !is_in_log(obstacle->library, log) && !is_in_log(obstacle->user, log))
      continue;
    if (log)
      *message = (Message){ERROR, WARN_NONE, message->title, message->lines};
    vec_push(&report->messages, message);
  }
}

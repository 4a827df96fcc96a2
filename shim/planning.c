// Makes the plan, and makes it again when nvlink shows something that reading could not.
#include "base/file.h"
#include "base/program.h"
#include "device/compare.h"
#include "emit/nvlink.h"
#include "link.h"
#include "repair/planner.h"

static const char *find_compiler_file(const char *name) {
  Strings command = text_words(settings_read().cc);
  if (!command.count || !(command.at[0] = program_find_to_ask(command.at[0])))
    return NULL;
  vec_push(&command, format("-print-file-name=%s", name));
  const char *path = process_ask(command);
  return path && *path == '/' && file_is_regular(path) ? path : NULL;
}

static bool has_conftest_source(const Sources *sources) {
  FOR_EACH (source, sources->list) {
    const char *name = source->input && source->input->kind == INPUT_OBJECT
                           ? input_load(source->input)->source
                           : NULL;
    if (name && text_matches(path_name(name), "conftest.*"))
      return true;
  }
  return false;
}

// autoconf, CMake and Meson give their test programs names or folders of their own. Only autoconf's
// first probe has no -o.
static bool is_probe(const Line *line, const Sources *sources) {
  return (text_equal(line->output, "a.out") && has_conftest_source(sources)) ||
         text_matches(path_name(line->output),
                      "conftest conftest.* conftest[0-9] libconftest.* cmTC_?????") ||
         text_matches(
             path_absolute(line->output),
             "*/CMakeFiles/CMakeScratch/* */CMakeFiles/CMakeTmp/* */CMakeFiles/*/CompilerId*/* "
             "*/CMakeFiles/_CMakeLTOTest-* */meson-private/*");
}

static void fill_facts(Link *link) {
  Facts *facts = &link->facts;
  facts->line = &link->line;
  facts->flavor = link->linker.flavor;
  facts->wants_static_libstdcxx =
      strings_contain(text_words(getenv("COLLECT_GCC_OPTIONS")), "-static-libstdc++");
  facts->is_probe = is_probe(&link->line, &link->sources);
  if (link->linker.flavor <= LINKER_BFD && !link->line.run_paths.count)
    facts->default_run_path = text_from_environment("LD_RUN_PATH");
}

static bool is_stale(const Link *link, const Prelink *prelink) {
  Comparison comparison = compare_prepare(link->plan, prelink);
  if (!comparison.old.count)
    return false;
  DeviceResult pruned = nvlink_run(&comparison.job, &link->settings), whole = pruned;
  if (!pruned.failure && !compare_differs(&comparison, &pruned))
    return false;
  comparison.job.prunes = false;
  if (!pruned.failure)
    whole = nvlink_run(&comparison.job, &link->settings);
  return compare_is_stale(&comparison, &pruned, &whole);
}

static Plan *make_plan(const Link *link) {
  Plan *plan = plan_blank(&link->facts, &link->settings);
  planner_settle(plan);
  for (Stage stage = STAGE_FILES; stage <= STAGE_INPUTS && !link->facts.is_probe; stage *= 2)
    if (stage == STAGE_FILES || !messages_have_error(plan->messages))
      vec_append(&plan->messages, diagnose((Evidence){stage, .plan = plan}).messages);
  planner_finish(plan);
  return plan;
}

static bool asks_compiler(Link *link) {
  FOR_EACH (name, link->plan->questions) {
    const char *path = find_compiler_file(name);
    name_map_set(&link->facts.compiler_files, name_of(name), xstrdup(path ? path : ""));
  }
  return link->plan->questions.count;
}

static bool finds_stale_link(Link *link) {
  if (link->facts.is_probe || messages_have_error(link->plan->messages))
    return false;
  FOR_EACH (prelink, prelinks_find(link->plan)) {
    if (vec_contains(link->compared_prelinks, prelink->link))
      continue;
    vec_push(&link->compared_prelinks, prelink->link);
    if (is_stale(link, prelink)) {
      vec_push(&link->facts.stale_prelinks, prelink->link);
      return true;
    }
  }
  return false;
}

void link_plan(Link *link) {
  fill_facts(link);
  link->repaired = NULL;
  link->device = (DeviceResult){0};
  link->tool_messages = (Messages){0};
  do {
    if (link->plan)
      resolution_free(link->plan->resolution);
    link->plan = NULL;
    link->plan = make_plan(link);
  } while (asks_compiler(link) || finds_stale_link(link));
}

// LTO IR hides what it calls. Returns true if nvlink's report has changed the device link.
static bool learns_from_nvlink(Link *link) {
  Names *wanted = &link->facts.device_wanted;
  bool is_news = false;
  FOR_EACH (reference, link->device.log.undefined)
    is_news |= names_add_once(wanted, reference->name);
  const Module *runtime =
      link->device.log.took_runtime ? device_runtime_module(link->plan->memo->catalog) : NULL;
  is_news |= runtime && names_add_once(wanted, runtime->wrapper);
  if (!is_news)
    return false;
  const Plan *before = link->plan;
  DeviceResult result = link->device;
  link_plan(link);
  if (link->plan->modules.count != before->modules.count ||
      link->plan->targets.count != before->targets.count)
    return true;
  link->device = result;
  return false;
}

void link_device_code(Link *link) {
  do {
    const Plan *plan = link->plan;
    if (!plan->modules.count || !plan_can_run(plan))
      return;
    DeviceJob job = device_job(plan);
    link->device = nvlink_run(&job, &link->settings);
    if (link->device.was_cached && link->settings.verbose)
      note("the device image came from the cache");
  } while (learns_from_nvlink(link));

  link->tool_messages =
      diagnose((Evidence){STAGE_DEVICE_LINK, link->plan, .device = &link->device}).messages;
}

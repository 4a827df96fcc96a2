// A line that only makes a device link, as `nvcc -dlink` does. No linker is called for that, so it
// is turned into the ld line of its inputs here, and the link is made in this process.
#include "base/cleanup.h"
#include "base/file.h"
#include "base/pipe.h"
#include "driver/driver.h"
#include "verbs/verbs.h"

// nvcc takes a list for -L and -l.
static Strings split_lists(Strings lists) {
  Strings all = {0};
  FOR_EACH (list, lists)
    vec_append(&all, text_split(list, ","));
  return all;
}

static bool may_have_nvidias_modules(const char *library) {
  const Family *family = family_of_library(library);
  return family && family != family_runtime;
}

// nvlink reads only the archive of a -l. A shared library still tells where a name is.
static const char *find_library(Strings folders, const char *name) {
  Strings paths = MAP(Strings, folder, folders, format("%s/lib%s.a", folder, name));
  const char *archive = FIND(path, paths, file_is_regular(path));
  return archive ? archive : format("-l%s", name);
}

// nvlink does not mind the order of its inputs, so they are one group.
static Strings as_ld_line(const Driver *driver) {
  Strings folders = split_lists(driver->line.search_folders);
  Strings libraries = FILTER(name, split_lists(driver->line.libraries),
                             family_of_library(name) != family_device_runtime);
  Toolkit *toolkit =
      ANY(name, libraries, may_have_nvidias_modules(name)) ? driver_toolkit(driver) : NULL;
  if (toolkit)
    vec_append(&folders, toolkit->library_folders);
  Strings words = STRINGS("-o", driver->line.output, "--start-group");
  FOR_EACH (folder, folders)
    vec_append(&words, STRINGS("-L", folder));
  vec_append(&words, driver->line.files);
  FOR_EACH (name, libraries)
    vec_push(&words, find_library(folders, name));
  vec_push(&words, "--end-group");
  return words;
}

static Link *describe_link(const Driver *driver) {
  Link link = {GOAL_DEVICE_LINK, settings_read(), .arguments = as_ld_line(driver),
               .is_dry_run = getenv(EXPLAIN_VARIABLE),
               .hides_names = ANY(word, driver->words, strstr(word, "-fvisibility=hidden"))};
  link.line = line_parse(link.arguments);
  return XDUP(Link, &link);
}

static _Noreturn void finish(const Link *link, const Verdict *verdict, bool is_repair) {
  const char *style = getenv(EXPLAIN_VARIABLE);
  if (style) {
    bool is_written = verb_explain(link, verdict, text_equal(style, "json"));
    exit(is_written && verdict->outcome < LINK_REFUSED ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  if (is_repair || verdict->outcome >= LINK_REFUSED)
    record_save(link, verdict);
  link_finish(link, verdict);
}

void dlink_make(Driver *driver) {
  nvcc_pass_choices_on(driver);
  if (driver->objection) {
    Message *message = message_add(NULL, ERROR, "nvcc would not take the options of this line");
    message->lines = text_split(driver->objection, "\n");
    message_exit(message);
  }
  Link *link = describe_link(driver);
  Verdict verdict = link_run_standalone(link);
  finish(link, &verdict, false);
}

// CMake shows its device link no shared library, and has made it for one program alone. That
// program's final link sees everything, so it can mend more, and explain better.
static bool final_link_follows(const Link *link, const Verdict *verdict) {
  if (!text_equal(path_name(link->line.output), "cmake_device_link.o") ||
      link->attempt.device.is_accident || !verdict->plan->has_uncovered_modules)
    return false;
  const char *build = getenv(BUILD_VARIABLE);
  if (!build || text_equal(build, LIBRARY_RULE))
    return false;
  return text_equal(build, PROGRAM_RULE) || plan_has_main(verdict->plan);
}

static bool remedy(Driver *driver, const Failure *failure) {
  if (!nvcc_may_be_mended(driver, failure))
    return false;
  Link *link = describe_link(driver);
  Verdict verdict = link_run_standalone(link);
  if (verdict.outcome >= LINK_REFUSED && final_link_follows(link, &verdict))
    verdict = link_defer(link);
  finish(link, &verdict, true);
}

// Returns only if it fails. nvcc's own device link then gets its turn, so the setting breaks no
// line.
static void take_over(Driver *driver) {
  Link *link = describe_link(driver);
  link->keeps_spares = true;
  Verdict verdict = link_run_standalone(link);
  if (verdict.outcome < LINK_REFUSED || link->is_dry_run)
    finish(link, &verdict, false);
  cleanup_output(NULL);
  const Message *error = FIND(each, verdict.messages, each->severity == ERROR);
  Strings causes = STRINGS(error->title);
  vec_append(&causes, error->lines);
  nvcc_warn_of_fallback(driver, causes);
}

void dlink_through_nvcc(Driver *driver) {
  settings_suggest("compiled-with", path_absolute(driver->nvcc));
  nvcc_pass_choices_on(driver);
  FOR_EACH (word, driver->words)
    pipe_hold_mentioned(word);
  if (driver->settings->device_link == DEVICE_LINK_ALWAYS && !driver->objection)
    take_over(driver);
  if (getenv(EXPLAIN_VARIABLE))
    fatal("there is nothing to explain: this device link is nvcc's");
  driver_run(driver, remedy);
}

// The driver role. Only the linker's line is complete, so this runs the real driver and has it
// call cudald back with that line.
#include "base/file.h"
#include "driver/driver.h"
#include "line/response.h"
#include "plan/probe.h"
#include "toolkit/discover.h"
#include "toolkit/misnamed.h"

#include <unistd.h>

static Strings nvcc_command(const Settings *settings) {
  Discovery discovery = toolkit_discover(&(ToolkitRequirements){
      .setting = settings->toolkit, .compiled_with = settings->compiled_with, .needs_tools = true});
  if (!discovery.chosen)
    message_exit(discovery_failure(&discovery));
  if (!discovery.chosen->nvcc || !tool_find(discovery.chosen->nvcc))
    fatal("this line is for nvcc, and the toolkit at %s has none", discovery.chosen->root);
  // A line that was written for cc keeps its other options.
  return STRINGS(discovery.chosen->nvcc, "-forward-unknown-to-host-compiler");
}

static const char *default_driver(const char *name, const Settings *settings) {
  return strstr(name, "++") ? settings->cxx : settings->cc;
}

static Strings default_command(const char *name, const DriverLine *line, const Settings *settings) {
  // A link named gcc, say, stands in for the next gcc on PATH.
  if (!strstr(name, "cudald"))
    return tool_command(name, "cc");
  if (line->wants_nvcc)
    return nvcc_command(settings);
  return tool_command(default_driver(name, settings), strstr(name, "++") ? "cxx" : "cc");
}

// libtool takes $LD for GNU ld only if its -v says so, which a driver's does not.
static void answer_as_linker_too(Strings command) {
  if (!cudald_is_ld())
    return;
  process_run(command, OUTPUT_SHARED);
  role_linker("ld.cudald", STRINGS("-v"));
}

// The driver's place among the leading words, as in `ccache clang`, or -1.
static long find_driver(Strings command, const char *names) {
  for (size_t i = 0; i < command.count && i < 3 && command.at[i][0] != '-'; i++) {
    const char *path = i || !strchr(command.at[i], '/') ? tool_find(command.at[i]) : command.at[i];
    if (i && !driver_word_is_program(command.at[i]))
      break;
    if (path &&
        (text_matches(path_name(path), names) || text_matches(path_name(path_real(path)), names)))
      return (long)i;
  }
  return -1;
}

static const char *find_nvcc(Strings command) {
  long at = find_driver(command, "nvcc");
  if (at < 0)
    return NULL;
  return strchr(command.at[at], '/') ? command.at[at] : tool_find(command.at[at]);
}

static void refuse_output_among(const DriverLine *line, Strings inputs) {
  if (inputs.count && file_is_regular(line->output) && paths_contain(inputs, line->output))
    fatal("the output %s is also an input", line->output);
}

// Response files are passed on unread unless they hold what the driver must not see.
static Strings arguments_to_pass(Strings arguments, const Expansion *expansion, Strings words) {
  Strings rest = settings_remove(arguments);
  bool has_settings_inside = expansion->words.count - words.count != arguments.count - rest.count;
  return expansion->replaces_files || has_settings_inside ? words : rest;
}

// gcc leaves that to the linker, and clang stops before it.
static void refuse_absent_library(const Driver *driver) {
  const char *path = FIND(each, driver->line.files,
                          *each == '/' && misnamed_library(each) && access(each, F_OK) != 0);
  if (!path)
    return;
  Toolkit *toolkit = driver_toolkit(driver);
  message_exit(
      misnamed_describe(path, toolkit ? catalog_make(toolkit, (Places){0}, (Inputs){0}) : NULL));
}

static _Noreturn void link_through(Driver *driver, bool is_nvccs_probe) {
  long clang = find_driver(driver->command, CLANG_NAMES);
  bool is_passed_on =
      strings_contain(driver->words, "-r") && driver->settings->device_link != DEVICE_LINK_ALWAYS;
  if (clang >= 0 && !is_passed_on) {
    // clang removes the output of a failed link, whatever it is.
    refuse_output_among(&driver->line, driver->line.files);
    refuse_absent_library(driver);
    driver->command = clang_prepare(driver->command, (size_t)clang, driver->words);
  }
  hooks_install();
  driver_pass_toolkit_on(driver, headers_may_help(driver));
  if (driver->nvcc && !is_nvccs_probe)
    nvcc_link(driver);
  driver_run(driver, NULL);
}

static _Noreturn void device_link_through(Driver *driver, bool names_driver) {
  const Settings *settings = driver->settings;
  build_note_link();
  if (driver->nvcc && driver->line.only_device_links && settings->device_link)
    (names_driver ? dlink_through_nvcc : dlink_make)(driver);
  if (getenv(EXPLAIN_VARIABLE))
    fatal("there is nothing to explain: this device link is nvcc's");
  if (settings->device_link == DEVICE_LINK_ALWAYS && driver->nvcc &&
      !strings_contain(driver->words, "-dryrun") && !settings->allowed.has[WARN_UNMET_SETTING]) {
    Message *message =
        warning_add(NULL, WARN_UNMET_SETTING, "nvcc makes the device link %s", driver->line.output);
    message_line(message, "cudald's takes only objects and libraries, and gives only an object");
    message_print(message);
  }
  driver_run(driver, NULL);
}

void role_driver(const char *name, Strings arguments) {
  Expansion expansion = response_expand(arguments, true);
  settings_export(expansion.words);
  Strings words = settings_remove(expansion.words);
  Settings settings = settings_read();
  if (settings.verbose)
    process_trace();
  arguments = arguments_to_pass(arguments, &expansion, words);

  Strings command = {0};
  bool is_own_name = strstr(name, "cudald");
  if (is_own_name && arguments.count && driver_word_is_program(arguments.at[0])) {
    const char *program = arguments.at[0];
    arguments = strings_from(arguments, 1);
    words = strings_from(words, 1);
    if (name_is_linkers(path_name(program)))
      role_linker(program, arguments);
    command = tool_command(program, "cc");
  }
  bool is_nvcc =
      expansion.has_options_file || text_equal(name, "nvcc") || find_driver(command, "nvcc") >= 0;
  DriverLine line = driver_line_read(words, is_nvcc);
  if (!command.count && is_own_name && line.is_for_ld &&
      !(line.suits_clang &&
        find_driver(text_words(default_driver(name, &settings)), CLANG_NAMES) >= 0))
    role_linker("ld.cudald", arguments);
  bool names_driver = command.count || !is_own_name;
  if (!command.count)
    command = default_command(name, &line, &settings);
  tool_mark_used(command.at[0]);
  vec_append(&command, arguments);

  if (words.count == 1 && text_equal(words.at[0], "-v"))
    answer_as_linker_too(command);
  if (!line.links && !line.has_dlink && getenv(EXPLAIN_VARIABLE))
    fatal("there is nothing to explain: this command does not link");
  if (getenv(INSIDE_VARIABLE))
    process_become(command);
  Driver driver = {command,   strings_from(command, 0),  words, line,
                   &settings, .nvcc = find_nvcc(command)};
  if (driver.nvcc)
    unsetenv(CATCHER_VARIABLE);
  // A configure script must get nvcc's own answer.
  bool is_nvccs_probe = driver.nvcc && (path_is_probes(line.output) ||
                                        ANY(source, line.sources, path_is_probes(source)));
  if (!line.links && (!line.has_dlink || is_nvccs_probe))
    driver_run(&driver, NULL);

  settings_check_environment(&settings);
  refuse_output_among(&line, expansion.files);
  if (line.has_dlink)
    device_link_through(&driver, names_driver);
  link_through(&driver, is_nvccs_probe);
}

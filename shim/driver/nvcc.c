// nvcc makes a device link of its own before it calls the linker. Where that is good it stays, like
// any other. Where it stops nvcc, the line is run again without it, and cudald's takes its place.
// With device-link=always it is the other way round: cudald's is tried first, and then nvcc's.
// Sources that turn out to need a device link are compiled again for one.
#include "base/pipe.h"
#include "driver/driver.h"

// What an nvcc line says about the link.
typedef struct {
  Strings codes;              // from -code and -gencode, which add up
  const char *arch, *runtime; // the last of each counts
  bool is_shared, skips_device_link, runs;
  bool names_mode; // it says whether to compile for a device link
} NvccLine;

static NvccLine read_line(Strings words) {
  NvccLine line = {.runtime = ""};
  for (size_t i = 0; i < words.count; i++) {
    if (words.at[i][0] != '-')
      continue;
    DriverOption option = driver_option_read(words, i, true);
    i += option.length - 1;
    if (text_equal(option.name, "-arch"))
      line.arch = option.value;
    else if (text_matches(option.name, "-code -gencode"))
      vec_append(&line.codes, text_split(option.value, "=,[]\"\\"));
    else if (text_equal(option.name, "-cudart") && option.value)
      line.runtime = option.value;
    line.is_shared |= text_equal(option.name, "-shared");
    line.skips_device_link |= text_equal(option.name, "-nodlink");
    line.names_mode |= text_matches(option.name, "-rdc -ewp");
    line.runs |= text_equal(option.name, "-run");
  }
  return line;
}

// The line's choices become settings, where the user has set none.
static void pass_on(NvccLine line) {
  if (line.arch)
    vec_push(&line.codes, line.arch);
  Strings targets = MAP_IF(Strings, code, line.codes, text_matches(code, "sm_* lto_*"),
                           format("sm%s", strchr(code, '_')));
  if (targets.count)
    settings_suggest("arch", strings_join(targets, ","));
  // A library can be left open on purpose, and a program cannot.
  if (line.is_shared && line.skips_device_link)
    settings_suggest("device-link", "off");
  if (line.is_shared && text_equal(line.runtime, "none"))
    settings_suggest("runtime", "none");
}

// The user's own flags come last, and so win.
static void pass_flags_on(Driver *driver) {
  Strings flags = nvcc_nvlink_flags(driver);
  driver->refuses_warnings = ANY(flag, flags, text_matches(flag, "--warning-as-error -Werror"));
  // To drop a kernel would be to drop the warnings about it.
  if (driver->refuses_warnings)
    vec_push(&flags, "--ignore-host-info");
  vec_append(&flags, driver->settings->nvlink_flags);
  if (flags.count)
    settings_set("nvlink-flags", strings_command(flags));
}

void nvcc_pass_choices_on(Driver *driver) {
  pass_on(read_line(driver->words));
  pass_flags_on(driver);
}

// NVIDIA's tools have no translations, and their words are all that they give. These are ptxas's
// and the compiler's.
static bool wants_modules(const Driver *driver, const Failure *failure) {
  static const char signs[] = "*Unresolved?extern?function* *requires?separate?compilation*";
  return driver->line.sources.count && !read_line(driver->words).names_mode &&
         !strings_contain(driver->command, "-rdc=true") &&
         (failure->reply.wants_modules || text_matches(failure->log, signs));
}

static void skip_device_link(Driver *driver) {
  setenv(RETRY_VARIABLE, "1", 1);
  vec_push(&driver->command, "-nodlink");
}

// Under -Werror, what nvlink calls an error may be a warning that the line wants to stop at.
bool nvcc_may_be_mended(const Driver *driver, const Failure *failure) {
  const char *log = failure->log;
  if (failure->reply.lacks_names ||
      text_matches(log, "*Undefined?reference* *Multiple?definition*"))
    return true;
  bool is_from_nvlink = text_matches(log, "*nvlink?error* *nvlink?fatal*");
  if (!is_from_nvlink || !driver->refuses_warnings)
    return is_from_nvlink;
  Message *message = message_add(NULL, ERROR, "nvcc's device link has failed, under -Werror");
  message->lines = text_split(log, "\n");
  message_exit(message);
}

static bool remedy(Driver *driver, const Failure *failure) {
  if (wants_modules(driver, failure))
    return driver_add(driver, STRINGS("-rdc=true"));
  if (getenv(RETRY_VARIABLE) || !nvcc_may_be_mended(driver, failure))
    return false;
  skip_device_link(driver);
  driver->warnings.count = 0;
  if (!driver->line.sources.count)
    driver_become(driver);
  return true;
}

void nvcc_warn_of_fallback(Driver *driver, Strings causes) {
  enum { MOST_QUOTED_LINES = 5 };
  Message *message =
      warning_add(&driver->warnings, WARN_UNMET_SETTING,
                  "nvcc made the device link, since the link with cudald's own failed");
  FOR_EACH (line, causes)
    if (message->lines.count < MOST_QUOTED_LINES)
      message_line(message, "%s", line);
  message_line(message, "fix: mend that, or link without device-link=always");
}

// Whatever else has gone wrong, nvcc's own device link gets its turn, so the setting breaks no
// line.
static bool remedy_own_link(Driver *driver, const Failure *failure) {
  if (driver->has_tried_own_link || wants_modules(driver, failure))
    return remedy(driver, failure);
  driver->has_tried_own_link = true;
  nvcc_warn_of_fallback(driver, text_split(failure->log, "\n"));
  unsetenv(RETRY_VARIABLE);
  driver->command = FILTER(word, driver->command, !text_equal(word, "-nodlink"));
  return true;
}

// nvcc may get by without TMPDIR, and then so must cudald.
static void ask_for_reply(void *unused) {
  (void)unused;
  reply_ask();
}

void nvcc_link(Driver *driver) {
  NvccLine line = read_line(driver->words);
  nvcc_pass_choices_on(driver);
  bool takes_over = driver->settings->device_link == DEVICE_LINK_ALWAYS && !line.skips_device_link;
  if (takes_over)
    skip_device_link(driver);
  if (line.runs)
    driver_become(driver);
  FOR_EACH (word, driver->words)
    pipe_hold_mentioned(word);
  message_try(ask_for_reply, NULL);
  driver_run(driver, takes_over ? remedy_own_link : remedy);
}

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
  Strings nvlink_flags;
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
    else if (text_equal(option.name, "-Xnvlink"))
      vec_append(&line.nvlink_flags, text_split(option.value, ", "));
    else if (text_equal(option.name, "-cudart") && option.value)
      line.runtime = option.value;
    line.is_shared |= text_equal(option.name, "-shared");
    line.skips_device_link |= text_equal(option.name, "-nodlink");
    line.names_mode |=
        text_matches(option.name, "-rdc -relocatable-device-code -ewp -extensible-*");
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

// These are the words of ptxas, of the compiler, and of cudald's own diagnosis.
static bool wants_modules(const Driver *driver, const char *log) {
  static const char signs[] = "*Unresolved?extern?function* *requires?separate?compilation* "
                              "*but?was?compiled?as?a?whole?program*";
  return driver->line.sources.count && !read_line(driver->words).names_mode &&
         !strings_contain(driver->command, "-rdc=true") && text_matches(log, signs);
}

static void skip_device_link(Driver *driver) {
  setenv(RETRY_VARIABLE, "1", 1);
  settings_suggest("nvlink-flags", strings_command(read_line(driver->words).nvlink_flags));
  vec_push(&driver->command, "-nodlink");
}

static bool remedy(Driver *driver, const char *log) {
  if (wants_modules(driver, log))
    return driver_add(driver, STRINGS("-rdc=true"));
  if (getenv(RETRY_VARIABLE) ||
      !text_matches(log, "*nvlink?error* *nvlink?fatal* *undefined?reference*"))
    return false;
  skip_device_link(driver);
  if (!driver->line.sources.count)
    driver_become(driver);
  return true;
}

// A failure in the link, as opposed to a compile, gives nvcc's own device link its turn.
static bool remedy_own_link(Driver *driver, const char *log) {
  if (driver->has_tried_own_link || wants_modules(driver, log) ||
      !text_matches(log, "*cudald:?error* *ld?returned* *linker?command?failed*"))
    return remedy(driver, log);
  driver->has_tried_own_link = true;
  unsetenv(RETRY_VARIABLE);
  driver->command = FILTER(word, driver->command, !text_equal(word, "-nodlink"));
  return true;
}

void nvcc_link(Driver *driver) {
  NvccLine line = read_line(driver->words);
  pass_on(line);
  bool takes_over = driver->settings->device_link == DEVICE_LINK_ALWAYS && !line.skips_device_link;
  if (takes_over)
    skip_device_link(driver);
  if (line.runs)
    driver_become(driver);
  FOR_EACH (word, driver->words)
    pipe_hold_mentioned(word);
  driver_run(driver, takes_over ? remedy_own_link : remedy);
}

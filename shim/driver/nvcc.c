// nvcc makes a device link of its own before it calls the linker. Where that is good it stays, like
// any other. Where it stops nvcc, the line is run again without it, and cudald's takes its place.
#include "base/cleanup.h"
#include "base/pipe.h"
#include "driver/driver.h"
#include "driver/line.h"

// What an nvcc line says about the link.
typedef struct {
  Strings codes;              // from -code and -gencode, which add up
  const char *arch, *runtime; // the last of each counts
  Strings nvlink_flags;
  bool is_shared, skips_device_link, runs;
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

void nvcc_link(Strings command, Strings words) {
  NvccLine line = read_line(words);
  pass_on(line);
  if (line.runs)
    driver_become(command);
  FOR_EACH (word, words)
    pipe_hold_mentioned(word);
  Process nvcc = driver_run(command, OUTPUT_HELD);
  const char *output = process_output(&nvcc);
  if (nvcc.status && text_matches(output, "*nvlink?error* *nvlink?fatal* *undefined?reference*")) {
    setenv(RETRY_VARIABLE, "1", 1);
    settings_suggest("nvlink-flags", strings_command(line.nvlink_flags));
    vec_push(&command, "-nodlink");
    driver_become(command);
  }
  process_replay(&nvcc, NULL, NULL);
  cleanup_exit_like(nvcc.status);
}

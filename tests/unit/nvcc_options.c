// Holds the table of nvcc's options against the --help of the newest nvcc that has been fetched.
#include "base/file.h"
#include "base/process.h"
#include "line/nvcc.h"
#include "unit.h"

// Such a line is "--name <value>   (-short)", where there may be no value.
static void check_line(const char *line) {
  Strings words = text_split(line, " ()");
  const char *long_name = words.at[0], *short_name = vec_last(words);
  // The help leaves out this option's value.
  bool has_value = words.count > 2 || text_equal(short_name, "-MF");
  const NvccOption *option = nvcc_option_of(long_name);
  if (!option && !has_value && !text_matches(short_name, "-[oxlLTI]*"))
    return;
  expect_text(option ? format("%s %s %d", long_name, option->short_name, option->flags & NVCC_VALUE)
                     : NULL,
              format("%s %s %d", long_name, short_name, has_value));
}

int main(void) {
  const char *nvcc = EXTRAS "/cuda-newest/nvidia/cu13/bin/nvcc";
  if (!file_is_executable(nvcc))
    return SKIPPED;
  Strings help = text_split(process_ask(STRINGS(nvcc, "--help")), "\n");
  Strings options = FILTER(line, help, text_matches(line, "--*(-*)*"));
  FOR_EACH (line, options)
    check_line(line);
  return failures > 0 || !options.count;
}

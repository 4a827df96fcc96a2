// What an nvcc line hands to nvlink. Which of its options have a say there, and in what spelling,
// changes with the release, so nvcc is asked: under -dryrun it prints its commands and runs none.
#include "base/file.h"
#include "driver/driver.h"

// These give nvlink nothing but its inputs and targets. Most lines have no others.
static const char plain_options[] =
    "-arch -code -gencode -[olLxI] -[DO]* -isystem -std -m64 -shared -cudart -rdc -dlto -nodlink "
    "-dlink -t -Wno-deprecated-gpu-targets -ccbin -Xcompiler -Xlinker -Wl,* -forward-unknown-*";

// cudald works these out for its own run of nvlink. That makes a finished image even for nvcc -r.
static const char own_flags[] = "-m64 --shared -r --arch=* --register-link-binaries=* -cpu-arch=* "
                                "-report-arch -dlto -nvvmpath=* -lcudadevrt [<>]* 2>*";
static const char own_flags_with_value[] = "-o --host-ccbin >";

static const char stand_in[] = "cudald-input.o";

// The line's options, or none if they are all plain.
static Strings options_to_ask_about(Strings words) {
  Strings options = {0};
  bool is_plain =
      !text_from_environment("NVCC_PREPEND_FLAGS") && !text_from_environment("NVCC_APPEND_FLAGS");
  for (size_t i = 0; i < words.count; i++) {
    if (words.at[i][0] != '-')
      continue;
    DriverOption option = driver_option_read(words, i, true);
    is_plain &= text_matches(option.name, plain_options);
    if (!text_matches(option.name, "-[olLx] -nodlink"))
      vec_extend(&options, &words.at[i], option.length);
    i += option.length - 1;
  }
  vec_append(&options, STRINGS("-dryrun", stand_in));
  return is_plain ? (Strings){0} : options;
}

// The words that follow `lead` in the first line that starts with it.
static Strings words_after(const char *log, const char *lead) {
  const char *line = FIND(each, text_split(log, "\n"), text_starts(each, lead));
  return text_words(line ? text_after(line, lead) : NULL);
}

Strings nvcc_nvlink_flags(Driver *driver) {
  Strings options = options_to_ask_about(driver->words), flags = {0};
  if (!options.count)
    return flags;
  Strings command = STRINGS(driver->nvcc, "-forward-unknown-to-host-compiler");
  vec_append(&command, options);
  Process answer = process_run(command, OUTPUT_READ);
  const char *log = process_output(&answer);
  driver->objection = answer.status ? log : NULL;
  Strings words = words_after(log, "#$ nvlink "), folders = words_after(log, "#$ LIBRARIES=");
  for (size_t i = 0; i < words.count; i++) {
    const char *word = words.at[i];
    if (text_matches(word, own_flags_with_value))
      i++;
    else if (!text_matches(word, own_flags) && !text_equal(word, stand_in) &&
             !strings_contain(folders, word))
      vec_push(&flags, word);
  }
  return flags;
}

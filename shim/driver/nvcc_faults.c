// Ways in which nvcc fails before it gets to a link, through no fault of the code.
#include "base/file.h"
#include "driver/driver.h"

// The command gets the real path, which is the same compiler.
static bool follow_link(Driver *driver) {
  const char *nvcc = driver->nvcc, *real = path_real(nvcc);
  Message *warning = nvcc_check_place(nvcc);
  if (!warning)
    return false;
  for (size_t i = 0; i < driver->command.count; i++) {
    const char *word = driver->command.at[i];
    if (text_equal(word, nvcc) || text_equal(word, path_name(nvcc))) {
      driver->command.at[i] = driver->plain_command.at[i] = driver->nvcc = real;
      vec_push(&driver->warnings, warning);
      return true;
    }
  }
  return false;
}

// The option, if it is plainly one of the host compiler's.
static const char *refused_host_option(const char *log) {
  static const char lead[] = "Unknown option '";
  const char *start = strstr(log, lead);
  const char *option =
      start ? xstrndup(start + strlen(lead), strcspn(start + strlen(lead), "'")) : "";
  return text_matches(option, "-W?* -f?* -m?* -pthread -rdynamic -static* -pie -no-pie -pipe -s")
             ? option
             : NULL;
}

// To fail may be the answer that a compile was run for, so only a link is mended.
static bool forward_host_options(Driver *driver, const Failure *failure, Messages *messages) {
  static const char forward[] = "-forward-unknown-to-host-compiler";
  const char *option = refused_host_option(failure->log);
  if (!option || strings_contain(driver->command, forward))
    return false;
  if (driver->line.links || driver->line.has_dlink)
    return driver_add(driver, STRINGS(forward));
  Message *message =
      message_add(messages, ERROR, "%s is for the host compiler, and not for nvcc", option);
  message_line(message, "fix: write -Xcompiler before it, or add %s", forward);
  return false;
}

// A device link compiles a small source, with all the options for the host compiler.
static void explain_input_among_options(const Driver *driver, Messages *messages) {
  Strings words = driver->words;
  if (strings_contain(driver->command, "-nodlink") ||
      !(driver->line.links || driver->line.has_dlink))
    return;
  for (size_t i = 0; i < words.count; i++) {
    DriverOption option = driver_option_read(words, i, true);
    i += option.length - 1;
    const char *input = text_equal(option.name, "-Xcompiler")
                            ? FIND(each, text_split(option.value, ", \""),
                                   *each != '-' && text_matches(each, "*.so *.so.[0-9]* *.a *.o"))
                            : NULL;
    if (!input)
      continue;
    Message *message = message_add(messages, ERROR, "%s is among the options of -Xcompiler", input);
    message_line(message,
                 "nvcc gives those to a compile as well, which takes it for a second source");
    message_line(message, "fix: take it out of -Xcompiler, and name it %s",
                 driver->line.has_dlink ? "on the line of the final link" : "with -Xlinker");
  }
}

bool nvcc_mend_call(Driver *driver, const Failure *failure, Messages *messages) {
  if (failure->reply.has_failed)
    return false;
  if (follow_link(driver) || forward_host_options(driver, failure, messages))
    return true;
  if (!strstr(failure->log, "nvlink"))
    explain_input_among_options(driver, messages);
  return false;
}

// Runs a driver. One that compiles, or is nvcc, may fail in a way that another option mends. Its
// messages are then held back, so that the user sees only those of its last run.
#include "base/cleanup.h"
#include "driver/driver.h"
#include "line/response.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

// A driver takes a failed link's output away, and under --explain that may be the user's own file.
// So the linker role reports a failure by making a file, and exits 0.
static Process run_once(const Driver *driver, OutputMode mode) {
  const char *failure = getenv(EXPLAIN_VARIABLE) ? cleanup_temporary("failure") : NULL;
  if (failure) {
    setenv(FAILURE_VARIABLE, failure, 1);
    setenv(ORIGIN_VARIABLE, response_write(cleanup_temporary("origin"), driver->plain_command), 1);
  }
  Process process = process_stand_by(driver->command, mode);
  if (failure && unlink(failure) == 0)
    process.status = W_EXITCODE(EXIT_FAILURE, 0);
  return process;
}

void driver_become(const Driver *driver) {
  if (getenv(EXPLAIN_VARIABLE))
    cleanup_exit_like(run_once(driver, OUTPUT_SHARED).status);
  process_become(driver->command);
}

void driver_run(Driver *driver, Remedy *remedy) {
  if (!remedy && !headers_may_help(driver))
    driver_become(driver);
  for (bool has_headers = false;;) {
    Process process = run_once(driver, OUTPUT_HELD);
    bool has_failed = WIFEXITED(process.status) && process.status && !process.was_interrupted;
    const char *log = has_failed ? process_output(&process) : NULL;
    if (has_failed && driver_follow_link(driver))
      continue;
    Messages messages = has_failed ? (Messages){0} : driver->warnings;
    if (log && !has_headers) {
      has_headers = driver_add(driver, headers_options(driver, log, &messages));
      if (has_headers)
        continue;
    }
    if (log && remedy && remedy(driver, log))
      continue;
    if (!process_replay(&process, NULL, NULL) && !process.status)
      fatal("cannot write the output: %s", strerror(errno));
    messages_print(messages_without(messages, driver->settings->allowed));
    cleanup_exit_like(process.status);
  }
}

// Runs a driver. One that compiles, or is nvcc, may fail in a way that another option mends. Its
// messages are then held back, so that the user sees only those of its last run.
#include "base/cleanup.h"
#include "driver/driver.h"
#include "line/response.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

static Process run_once(const Driver *driver, OutputMode mode, Reply *reply) {
  bool explains = getenv(EXPLAIN_VARIABLE);
  if (explains) {
    reply_ask();
    setenv(ORIGIN_VARIABLE, response_write(cleanup_temporary("origin"), driver->plain_command), 1);
  }
  Process process = process_stand_by(driver->command, mode);
  *reply = reply_take();
  // Under --explain, a failed link tells only cudald.
  if (explains && reply->has_failed)
    process.status = W_EXITCODE(EXIT_FAILURE, 0);
  return process;
}

void driver_become(const Driver *driver) {
  Reply reply;
  if (getenv(EXPLAIN_VARIABLE))
    cleanup_exit_like(run_once(driver, OUTPUT_SHARED, &reply).status);
  process_become(driver->command);
}

static _Noreturn void finish(const Driver *driver, const Process *process, Messages messages) {
  if (!process_replay(process, NULL, NULL) && !process->status)
    fatal("cannot write the output: %s", strerror(errno));
  messages_print(messages_without(messages, driver->settings->allowed));
  cleanup_exit_like(process->status);
}

void driver_run(Driver *driver, Remedy *remedy) {
  if (!remedy && !headers_may_help(driver))
    driver_become(driver);
  for (bool has_headers = false;;) {
    Failure failure;
    Process process = run_once(driver, OUTPUT_HELD, &failure.reply);
    if (!WIFEXITED(process.status) || !process.status || process.was_interrupted)
      finish(driver, &process, driver->warnings);
    failure.log = text_without_colours(process_output(&process));
    if (driver_follow_link(driver, &failure.reply))
      continue;
    Messages messages = {0};
    if (!has_headers) {
      has_headers = driver_add(driver, headers_options(driver, failure.log, &messages));
      if (has_headers)
        continue;
    }
    if (driver->nvcc && nvcc_mend_call(driver, &failure, &messages))
      continue;
    if (!remedy || !remedy(driver, &failure))
      finish(driver, &process, messages);
  }
}

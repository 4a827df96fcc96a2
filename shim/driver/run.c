// Runs a driver that will link.
#include "base/cleanup.h"
#include "driver/driver.h"

#include <sys/wait.h>
#include <unistd.h>

// A driver takes a failed link's output away, and under --explain that may be the user's own file.
// So the linker role reports a failure by making a file, and exits 0.
Process driver_run(Strings command, OutputMode mode) {
  const char *failure = getenv(EXPLAIN_VARIABLE) ? cleanup_temporary("failure") : NULL;
  if (failure)
    setenv(FAILURE_VARIABLE, failure, 1);
  Process driver = process_run(command, mode);
  if (failure && unlink(failure) == 0)
    driver.status = W_EXITCODE(EXIT_FAILURE, 0);
  return driver;
}

void driver_become(Strings command) {
  if (getenv(EXPLAIN_VARIABLE))
    cleanup_exit_like(driver_run(command, OUTPUT_SHARED).status);
  process_become(command);
}

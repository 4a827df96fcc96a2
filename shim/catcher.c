// A build may call nvcc by its path, and nvcc has no hook before its device link. So --run has this
// small library loaded into every process of the build, with LD_PRELOAD. In an nvcc that may link,
// it puts cudald before the command. In any other process it does nothing.
//
// It names no C library, and so works with whichever the process has.
#include "variables.h"

#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

static bool is_nvcc(void) {
  static const char name[] = "/nvcc";
  const size_t length = sizeof name - 1;
  char path[PATH_MAX];
  ssize_t size = readlink("/proc/self/exe", path, sizeof path);
  return size >= (ssize_t)length && memcmp(path + size - length, name, length) == 0;
}

// cudald would only pass these on, and they are most of a build.
static bool only_compiles(int count, char **arguments) {
  for (int i = 1; i < count; i++)
    if (strcmp(arguments[i], "-c") == 0 || strcmp(arguments[i], "-dc") == 0)
      return true;
  return false;
}

// Only glibc gives a constructor the arguments, and nvcc runs on no other.
__attribute__((constructor)) static void hand_over(int count, char **arguments) {
  static char verb[] = CAUGHT_VERB;
  char *cudald = getenv(CATCHER_VARIABLE);
  if (!cudald || !is_nvcc() || only_compiles(count, arguments))
    return;
  char **command = calloc((size_t)count + 3, sizeof *command);
  if (!command)
    return;
  command[0] = cudald;
  command[1] = verb;
  command[2] = (char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
  for (int i = 1; i < count; i++)
    command[i + 2] = arguments[i];
  execv(cudald, command);
  free(command);
}

// A program with AddressSanitizer refuses to start behind a preloaded library, unless told this.
const char *asan_default_options(void) __asm__("__asan_default_options");
const char *asan_default_options(void) {
  return ASAN_TOLERANCE;
}

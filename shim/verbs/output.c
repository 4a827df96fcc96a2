// What a verb prints is its whole result, so to lose any of it is a failure.
#include "verbs/verbs.h"

#include <stdio.h>

bool verb_output_is_written(void) {
  if (fflush(stdout) == 0 && !ferror(stdout))
    return true;
  message_print(message_add(NULL, ERROR, "cannot write the report"));
  return false;
}

#include "base/progress.h"

#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\33[K"

// The name is cut short, since a line that wraps cannot be erased.
void progress_show(const char *file, const char *activity, uint64_t done, uint64_t total) {
  if (!isatty(STDERR_FILENO))
    return;
  if (total)
    dprintf(STDERR_FILENO, ERASE_LINE "%s %.50s: %ju%%", activity, file,
            (uintmax_t)(100 * done / total));
  else
    dprintf(STDERR_FILENO, ERASE_LINE "%s %.50s", activity, file);
}

void progress_clear(void) {
  if (isatty(STDERR_FILENO))
    dprintf(STDERR_FILENO, ERASE_LINE);
}

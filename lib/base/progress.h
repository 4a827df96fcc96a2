// One line on stderr that a long task keeps rewriting. It is shown only on a terminal.
#pragma once

#include <stdint.h>

// Any thread may call it. With a `total` of 0 there is no percentage.
void progress_show(const char *file, const char *activity, uint64_t done, uint64_t total);
void progress_clear(void);

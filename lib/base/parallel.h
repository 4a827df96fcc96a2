// Spreads cudald's own work over threads. The rest of cudald knows nothing of threads, so `prepare`
// must change nothing that is shared, and neither function may end in `fatal`.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  size_t count;   // of the pieces of work
  uint64_t bytes; // that all of them handle, which says how many threads they are worth
  void (*prepare)(void *context, size_t piece); // runs side by side
  void (*finish)(void *context, size_t piece);  // runs alone and in order, unless it is NULL
  void *context;
  bool is_heavy; // it is bound by the CPU and not by memory, so any number of threads pays
} Work;

// Uses at most `jobs` threads, within the limit of make's jobserver. All have ended on return.
void parallel_run(Work work, size_t jobs);

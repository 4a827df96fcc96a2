// Runs tools side by side, within a number of jobs and the limit of make's jobserver.
#pragma once

#include "base/text.h"

typedef struct {
  Strings argv;
  const char *folder;
  const char *title; // what it makes, for a report of progress
  uint64_t effort;   // the greatest starts first, and among equals the last
  // It starts only when the `needed` tasks from place `first_needed` on have succeeded.
  size_t first_needed, needed;
  bool has_threads;
  bool may_fail; // the others are still worth running then

  const char *output;  // NULL if it was never started
  const char *failure; // how it ended, unless that was with success
  bool was_killed;     // by a signal, which says nothing about its inputs
} Task;

typedef VEC(Task) Tasks;

// After a failure, as a rule no more are started. If they take long, a terminal is told `activity`.
bool tasks_run(Tasks tasks, size_t jobs, const char *activity);

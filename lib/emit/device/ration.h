// Under LTO, nvlink starts threads. It writes their number into the image, so that number is fixed,
// and the jobs setting and make's jobserver limit the cores that they run on instead.
#pragma once

#include "base/process.h"

typedef struct {
  size_t jobs;       // the setting
  size_t extra;      // the jobs that are held for threads, beyond one for each process
  size_t first_core; // of those that the tools are held to
  bool confines;     // they are held to some at present
} Ration;

// Whether the tools could use more cores than they may.
bool ration_is_needed(const Ration *ration);
// Takes or gives back jobs, for as many threads as are busy now, and holds the running processes to
// that many cores.
void ration_adjust(Ration *ration, const Process *processes, size_t count);
void ration_give_back(Ration *ration);

// Compresses GPU code anew, as the compress setting asks, on all cores and through the cache.
#pragma once

#include "format/cargo/cargo.h"
#include "plan/settings.h"

// One fatbin to be written again.
typedef struct {
  Stowed *stowed;   // gets its replacement, if anything changes
  Splices removals; // of entries
} Refit;

typedef VEC(Refit) Refits;

typedef struct {
  const Settings *settings;
  Release release;   // the newest that has compiled any of the output's code
  const char *title; // to show progress under on a terminal

  uint64_t forgone; // about what zstd would have saved, where it would have cost drivers
} Packer;

void packer_run(Packer *packer, Refits refits);
// Says what zstd would save and cost, if it has been forgone.
void packer_advise(uint64_t forgone, const char *output);

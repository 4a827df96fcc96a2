// --slim: applies the gpus and compress settings to files that are finished.
#pragma once

#include "plan/settings.h"

typedef enum {
  SLIM_NO_CODE,
  SLIM_NVIDIAS, // passed over for that reason
  SLIM_REFUSED,
  SLIM_UNCHANGED, // it was as slim as it can be
  SLIM_DONE,
} SlimOutcome;

typedef struct {
  const char *name;
  SlimOutcome outcome;
  uint64_t before, after; // the sizes of the file
  uint64_t forgone;       // see `Packer`
  uint64_t zeroed;        // see `Rewritten`; none in a wheel, where zeros take no room
  Messages messages;
} Slimming;

typedef VEC(Slimming) Slimmings;

typedef struct {
  const char *name;            // for messages
  const char *source, *target; // which may be the same
  bool is_found;               // in a folder or a wheel, and not named by the user
} SlimTask;

// file.c: a program, a library, an object or an archive.
Slimming slim_file(SlimTask task, const Settings *settings);
// wheel.c
Slimming slim_wheel(SlimTask task, const Settings *settings);

// outcome.c
Message *slimming_refuse(Slimming *slimming, const char *reason);
// Gives the target the source's bytes, unless it is that file.
void slimming_keep(Slimming *slimming, SlimTask task);
// Says which of them are NVIDIA's. `place` is the folder or the wheel.
void slimmings_note_nvidias(Slimmings slimmings, const char *place, Messages *messages);

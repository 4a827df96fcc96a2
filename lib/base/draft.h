// A file that is written beside its place, and takes that place only once it is whole. There is one
// at a time, and it is removed if cudald ends first. Each function ends in `fatal` on failure.
#pragma once

#include "base/rope.h"

typedef struct {
  const char *path;
  const char *target; // as the user has named it
} Draft;

// Makes an empty file.
Draft draft_begin(const char *target);
void draft_fill(Draft draft, Rope bytes);
// Gives it the mode and, where that is allowed, the owner of the file `model`. A target that is a
// symbolic link stays one, and the file that it leads to is replaced.
void draft_commit(Draft draft, const char *model);
void draft_discard(Draft draft);

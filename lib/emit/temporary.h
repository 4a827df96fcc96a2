// The temporary files on a repaired line, and how they are kept out of what the user sees.
#pragma once

#include "input/input.h"
#include "line/line.h"

typedef struct {
  const char *path;
  const Input *origin; // what it stands for
} MadeFile;

typedef VEC(MadeFile) MadeFiles;

// A path for a new file that has the last part of `name` for its name.
const char *files_add(MadeFiles *files, const char *name, const Input *origin);
// Frees the room that they take. Their names stay known.
void files_remove(MadeFiles files, size_t jobs);
// Puts the user's names for the MadeFiles into what the real linker has printed.
const char *files_rename(const char *text, const void *files);
// Does the same in the linker's map, and in its dependency file, or the build would never be up to
// date.
void files_mend_outputs(MadeFiles files, const Line *line);

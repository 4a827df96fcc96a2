// The inputs that a repaired line needs and the user does not have. On the plan's line, each is an
// item with a stand-in. made.c describes it; files.c writes it, or commands.c prints it.
#pragma once

#include "plan/query.h"

typedef enum {
  MADE_SCRIPT,      // a linker script with the text of `input`
  MADE_COPY,        // of the object or archive member `input`
  MADE_JUMPS,       // an object with the plan's bridges
  MADE_DEVICE_LINK, // objects that hold the linked GPU code and register it
} MadeKind;

typedef struct {
  MadeKind kind;
  const Input *input;
  Names weak;          // the symbols that are weak in a copy
  const char *archive; // the name of an archive to put the copy in, or NULL
} Made;

// Gives the paths of the files that it has made.
typedef Strings Maker(void *context, const Made *made);
// The plan's line, with those paths in place of the stand-ins.
Line emit_line(const Plan *plan, Maker *make, void *context);

// files.c

typedef struct {
  const char *path;
  const Input *origin; // what it stands for
} MadeFile;

typedef VEC(MadeFile) MadeFiles;

// Writes temporary files, appends them to `files`, and gives the line that names them.
Line emit_files(const Plan *plan, Bytes image, MadeFiles *files);
// Puts the user's names for the MadeFiles into what the real linker has printed.
const char *files_rename(const char *text, const void *files);
// Does the same in the linker's dependency file, or the build would never be up to date.
void files_mend_dependencies(MadeFiles files, const char *path);

// commands.c: appends shell commands that make the files, and gives the line that names them.
Line emit_commands(const Plan *plan, Strings *commands);

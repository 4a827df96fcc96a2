// The inputs that a repaired line needs and the user does not have. On the plan's line, each is an
// item with a stand-in. made.c describes it; files.c writes it, or commands.c prints it.
#pragma once

#include "emit/packer.h"
#include "emit/temporary.h"
#include "plan/plan.h"

typedef enum {
  MADE_SCRIPT,      // a linker script with the text of `input`
  MADE_COPY,        // of the object or archive member `input`
  MADE_JUMPS,       // an object with the plan's bridges
  MADE_DEVICE_LINK, // the object that holds the linked GPU code and registers it
  MADE_LAZY_STUBS,  // an object whose functions open their library at the first call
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

// files.c: writes temporary files, appends them to `files`, and gives the line that names them.
Line emit_files(const Plan *plan, Images images, Packer *packer, MadeFiles *files);

// commands.c: appends shell commands that make the files, and gives the line that names them.
Line emit_commands(const Plan *plan, Strings *commands);
// The same for a plan whose output is only the device link. The last command makes that.
Strings emit_device_link_commands(const Plan *plan);

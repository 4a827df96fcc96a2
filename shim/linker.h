// The real linker behind one of cudald's linker names.
#pragma once

#include "base/process.h"
#include "resolve/source.h"
#include "shim.h"

typedef struct {
  Strings command;  // collect2, or a linker
  const char *path; // of the linker that will run in the end; NULL if that is not known
  Flavor flavor;
  bool drops_choice; // -fuse-ld= is for collect2 alone
} Linker;

Linker linker_find(const char *name, const Line *line, const Settings *settings);
// The whole command. A long one goes into a response file.
Strings linker_command(const Linker *linker, Strings arguments);

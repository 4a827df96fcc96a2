// The files that a line names, found as the linker finds them and with scripts opened up.
#pragma once

#include "input/input.h"
#include "line/line.h"
#include "resolve/flavor.h"
#include "resolve/folders.h"

typedef struct {
  Item *item;       // the item that names it, or names the script that does
  const char *name; // a path, or -lNAME
  Input *input;     // NULL if it was not found
  State state;
  bool is_from_script;
  bool is_startup; // a script names it with STARTUP, for which a line has no word
} Source;

// Some of the text of a script that is not a command to take inputs.
typedef struct {
  const Item *item;
  const Input *script;
  Bytes text;
} ScriptPiece;

typedef struct {
  VEC(Source) list;
  VEC(ScriptPiece) script_pieces;
  uint16_t machine;
  bool opens_archives;
  Strings folders;    // where -l looks
  FolderIndex *index; // of those
  Strings undefined;  // names that scripts ask for
  bool has_missing;
  bool has_unread; // an input may define or need names that cudald cannot see
} Sources;

// Ends the process with a message if scripts name each other without end. It is quicker not to open
// archives, but then one for another CPU is not passed over.
Sources sources_find(const Line *line, Flavor flavor, bool opens_archives);
// The script that an item names, less the commands that take inputs, and with the like remainders
// of the scripts that those name. NULL if the item names no script.
Input *sources_script_remainder(const Sources *sources, const Item *item);
// The CPU of the first ELF file that the line names, or else of its first archive, or 0.
uint16_t sources_machine(const Line *line);
// The file that -lNAME stands for, or NULL.
Input *sources_find_library(const Sources *sources, const char *name, bool is_static);
// The shared libraries, needed or not.
Inputs sources_shared(const Sources *sources);
// Whether the linker takes all of it, needed or not.
bool source_is_object(const Source *source);

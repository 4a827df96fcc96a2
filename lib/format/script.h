// Reads the inputs that a linker script names.
#pragma once

#include "base/bytes.h"
#include "base/text.h"

typedef enum { SCRIPT_INPUT, SCRIPT_INCLUDE, SCRIPT_STARTUP } ScriptCommand;

typedef struct {
  ScriptCommand command; // GROUP counts as INPUT
  const char *name;      // a path, or -lNAME
  bool as_needed;
  unsigned group; // a number for each GROUP; 0 in INPUT
  // For the first input of a command: the text since the last such command, and its own.
  Bytes text_before, text;
} ScriptInput;

typedef struct {
  Bytes text;
  VEC(ScriptInput) inputs;
  Bytes text_after; // what follows the last command that names an input
  Strings search_folders, undefined;
  const char *format; // from OUTPUT_FORMAT, or NULL
  // It has other commands, which may define names or name files in ways that are not read here.
  bool does_more;
} Script;

Script script_parse(Bytes text);
// Whether it does anything but name inputs.
bool script_has_effect(const Script *script);

// A wheel's compiled files, laid out in a private temporary folder as pip would install them.
#pragma once

#include "wheel/metadata.h"

typedef struct {
  const char *error;  // why it cannot be read, or NULL
  const char *prefix; // stands for the environment
  const char *site;   // the folder in that where packages go
  Strings paths;
  Requirements requirements;
  bool has_loose_code; // see `name_is_loose_code`
} WheelLayout;

// Checks every member, and writes only those that a linker or the loader may read.
WheelLayout wheel_lay_out(const char *path);
// The text, with each path in the layout spelt from the site on.
const char *wheel_shorten(const WheelLayout *layout, const char *text);
// Gives back the room on disk.
void wheel_discard(const WheelLayout *layout);
// Whether a file is named as GPU code that a program loads by itself.
bool name_is_loose_code(const char *name);
// Whether a member that starts so is an ELF file or an archive.
bool member_is_compiled(Bytes start);

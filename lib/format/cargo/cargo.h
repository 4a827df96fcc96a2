// The GPU code of an object, an archive, a program or a shared library, and that file with other
// GPU code in its place.
#pragma once

#include "format/cargo/segments.h"

typedef struct {
  Bytes file;
  bool is_archive;
  VEC(Hold) holds;      // the file's own, or that of each member which has a fatbin
  const char *obstacle; // why it must stay as it is, or NULL
} Cargo;

// The bytes must outlast the cargo, and what is written from it.
Cargo cargo_read(Bytes file);
void cargo_free(Cargo *cargo);
// With each fatbin's replacement. A pinned one must have none.
Rewritten cargo_rewrite(const Cargo *cargo);

typedef VEC(Stowed *) StowedList;
StowedList cargo_fatbins(const Cargo *cargo);

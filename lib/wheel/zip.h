// Reads the members of a zip archive, one after another.
#pragma once

#include "base/bytes.h"
#include "base/text.h"

enum { MOST_NAME_BYTES = 4096 };

typedef struct {
  void *archive;
  const char *error; // why it cannot be read further, or NULL
  bool has_started;
  // Of the present member.
  char name[MOST_NAME_BYTES];
  uint64_t size, unread;
} ZipReader;

bool file_is_zip(const char *path);
// Refuses, before it unpacks anything, an archive that is past the limits of size and entries or
// that has a name which leads out of the folder. `zip_close` is due in any case.
void zip_open(ZipReader *reader, const char *path);
// Checks what is left of the present member, and goes on. False at the end and after an error.
bool zip_next(ZipReader *reader);
// The member's next bytes, which last until the next call. None at its end and after an error.
Bytes zip_read(ZipReader *reader);
// Writes the member to a file. `start` is what has been read of it.
void zip_save(ZipReader *reader, Bytes start, const char *path);
void zip_close(ZipReader *reader);

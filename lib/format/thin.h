// Writes a thin archive that stands for another archive, thin or not.
#pragma once

#include "base/bytes.h"

// Where a member's bytes lie: in a file of their own, or in an ordinary archive.
typedef struct {
  const char *path;
  uint64_t offset; // of the bytes in that archive; 0 for a file of their own
} MemberPlace;

// Gives a member's new place, or one with no path to leave the member out.
typedef MemberPlace MemberMove(MemberPlace place, void *context);

// Whether it is whole, and in GNU's format.
bool thin_can_stand_for(Bytes archive);
// The members keep their order, and the index its own. `archive_path` is where the archive lies.
void thin_write(const char *path, Bytes archive, const char *archive_path, MemberMove *move,
                void *context);

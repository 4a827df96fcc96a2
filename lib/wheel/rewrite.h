// Copies a zip archive with other contents for some of its members.
#pragma once

#include "base/text.h"

typedef struct {
  const char *member;
  const char *path; // of its new contents
} ZipChange;

typedef VEC(ZipChange) ZipChanges;

// The source must be one that `ZipReader` has read to its end. The copy is read back. Gives what
// went wrong, or NULL.
const char *zip_rewrite(const char *source, ZipChanges changes, const char *copy);

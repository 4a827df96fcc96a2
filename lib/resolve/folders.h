// Narrows the search for a -l where a line has many -L folders and many libraries.
#pragma once

#include "base/table.h"
#include "base/text.h"

typedef VEC(size_t) Positions;

typedef struct {
  size_t searches, folders; // how many it has been asked for, and how many it has read
  Table holders;            // for "libNAME", the Positions of the folders that have such a file
  Positions unread;         // folders that can be searched, perhaps, but not listed
} FolderIndex;

// Those of the folders that may have libNAME.so or libNAME.a, in order. `folders` may only grow
// between calls.
Strings folders_to_search(FolderIndex *index, Strings folders, const char *name);

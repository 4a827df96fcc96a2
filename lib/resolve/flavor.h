// Which of the four linkers a line is for.
#pragma once

#include <stdbool.h>

typedef enum { LINKER_UNKNOWN, LINKER_BFD, LINKER_GOLD, LINKER_LLD, LINKER_MOLD } Flavor;

// An unknown linker is taken to behave as GNU ld does.
static inline bool flavor_is_like_gnu_ld(Flavor flavor) {
  return flavor == LINKER_BFD || flavor == LINKER_UNKNOWN;
}

// mold follows lld: it remembers the libraries that it has passed, and has no folders built in.
static inline bool flavor_is_like_lld(Flavor flavor) {
  return flavor == LINKER_LLD || flavor == LINKER_MOLD;
}

// Whether a thin archive can point it to a member that lies inside an ordinary archive.
static inline bool flavor_reads_inside_archives(Flavor flavor) {
  return flavor == LINKER_BFD;
}

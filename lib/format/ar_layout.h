// Where the parts of an archive in GNU's format lie, for those who write a changed one.
#pragma once

#include "base/bytes.h"

#include <ar.h>

#define THIN_MAGIC "!<thin>\n"

typedef struct {
  struct ar_hdr header;
  uint64_t offset; // of that header
  Bytes contents;  // none in a thin archive
} ArEntry;

// The index is big-endian: a count, for each symbol the offset of its member's header, and the
// names.
typedef struct {
  bool is_thin, is_whole;
  Bytes index, names;
  size_t width; // of the numbers in the index
  VEC(ArEntry) entries;
} ArLayout;

ArLayout ar_layout_read(Bytes archive);
// The number at that place of the index.
uint64_t ar_index_number(const ArLayout *layout, uint64_t place);

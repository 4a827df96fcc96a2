#include "format/ar_layout.h"

#include <endian.h>

static bool is_named(const struct ar_hdr *header, const char *name) {
  return memcmp(header->ar_name, name, strlen(name)) == 0;
}

static uint64_t size_of(const struct ar_hdr *header) {
  char digits[sizeof header->ar_size + 1] = "";
  memcpy(digits, header->ar_size, sizeof header->ar_size);
  return strtoull(digits, NULL, 10);
}

ArLayout ar_layout_read(Bytes bytes) {
  ArLayout archive = {.is_thin = bytes_start_with(bytes, THIN_MAGIC), .is_whole = true};
  struct ar_hdr header;
  for (uint64_t at = SARMAG; archive.is_whole && bytes_read(bytes, at, &header, sizeof header);) {
    Bytes contents = bytes_slice(bytes, at + sizeof header, size_of(&header));
    if (is_named(&header, "// ")) {
      archive.names = contents;
    } else if (is_named(&header, "/ ") || is_named(&header, "/SYM64/")) {
      archive.index = contents;
      archive.width = is_named(&header, "/ ") ? 4 : 8;
    } else {
      if (archive.is_thin)
        contents = bytes_of_string("");
      vec_push(&archive.entries, (ArEntry){header, at, contents});
    }
    bool is_bsd = is_named(&header, "#1/") || is_named(&header, "__.SYMDEF");
    archive.is_whole = contents.data && !is_bsd && !memcmp(header.ar_fmag, ARFMAG, strlen(ARFMAG));
    at += sizeof header + contents.size + contents.size % 2;
  }
  return archive;
}

uint64_t ar_index_number(const ArLayout *layout, uint64_t place) {
  uint64_t stored = bytes_number(layout->index, place * layout->width, layout->width);
  return be64toh(stored) >> (64 - 8 * layout->width);
}

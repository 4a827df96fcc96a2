// The loader never reads ld.so.conf. ldconfig does, and lists the libraries that it finds in a
// cache, so a library that came later is unknown until ldconfig has run again. The cache is a
// header and a table, followed by strings:
//
//   header   0  magic            entry   0  u32  flags, which tell the CPU
//           20  u32  entries             4  u32  offset of the library's name
//                                        8  u32  offset of its path
//
// Offsets count from the header. Before glibc 2.32, a table in an older format precedes it.
#include "format/ld_cache.h"

enum { HEADER_SIZE = 48, ENTRY_SIZE = 24 };

Strings ld_cache_find(Bytes cache, const char *name, uint32_t flags) {
  cache = bytes_find(cache, bytes_of_string("glibc-ld.so.cache1.1"));
  Bytes table = bytes_slice(cache, HEADER_SIZE, bytes_number(cache, 20, 4) * ENTRY_SIZE);
  Strings paths = {0};
  for (size_t at = 0; at < table.size; at += ENTRY_SIZE)
    if (bytes_number(table, at, 4) == flags &&
        text_equal(bytes_string(cache, bytes_number(table, at + 4, 4)), name))
      vec_push(&paths, bytes_string(cache, bytes_number(table, at + 8, 4)));
  return paths;
}

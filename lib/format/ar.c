// A static library is an archive: the line !<arch>, then for each member a header of text and the
// member's bytes, padded to an even size. Two members are special. The one named / is the index,
// which says for each symbol which member defines it, so that a linker reads only the members that
// it needs. The one named // lists the names that are too long for a header, which then has an
// offset into the list, such as /0. A thin archive has the headers alone, and its members stay in
// files of their own. libbfd does the reading.
#include "format/ar.h"

#include "base/file.h"

#include <ar.h>
#include <ctype.h>
#include <endian.h>

// bfd.h refuses a program that does not name its package.
#define PACKAGE "cudald"
#include <bfd.h>

static void keep_quiet(const char *pattern, va_list arguments) {
  (void)pattern;
  (void)arguments;
}

Ar *ar_open(const char *path) {
  static bool is_ready;
  if (!is_ready)
    is_ready = bfd_init();
  bfd_set_error_handler(keep_quiet);
  bfd *ar = bfd_openr(path, NULL);
  return ar && bfd_check_format(ar, bfd_archive) ? ar : NULL;
}

const char *ar_error(void) {
  return bfd_errmsg(bfd_get_error());
}

static ArMember describe(bfd *element) {
  bfd *holder = element;
  while (holder->my_archive && !bfd_is_thin_archive(holder->my_archive))
    holder = holder->my_archive;
  struct stat status = {0};
  if (holder != element)
    bfd_stat_arch_elt(element, &status);
  return (ArMember){xstrdup(bfd_get_filename(element)),
                    name_text(name_of(bfd_get_filename(holder))),
                    holder == element ? 0 : (uint64_t)element->origin, (uint64_t)status.st_size};
}

// libbfd keeps several kilobytes for each open member, so each is closed once it is known.
bool ar_list(Ar *ar, size_t limit, ArMembers *members) {
  bool is_whole = true;
  bfd *element = NULL;
  do {
    bfd *previous = element;
    element = members->count < limit ? bfd_openr_next_archived_file(ar, previous) : NULL;
    if (element)
      vec_push(members, describe(element));
    else if (members->count < limit)
      is_whole = bfd_get_error() == bfd_error_no_more_archived_files;
    if (previous && previous != element)
      bfd_close(previous);
  } while (element);
  return is_whole;
}

bool ar_find(Ar *ar, size_t index, ArMember *member) {
  bfd *element = bfd_get_elt_at_index(ar, index);
  if (element) {
    *member = describe(element);
    bfd_close(element);
  }
  return element;
}

bool ar_read_index(Ar *ar, Symbols *symbols) {
  carsym *entry;
  for (symindex i = BFD_NO_MORE_SYMBOLS;
       (i = bfd_get_next_mapent(ar, i, &entry)) != BFD_NO_MORE_SYMBOLS;) {
    Bytes name = {(const uint8_t *)entry->name, strcspn(entry->name, "@")};
    vec_push(symbols, (Symbol){name_of_bytes(name), SYMBOL_DEFINED});
  }
  return bfd_has_map(ar);
}

static void append_member(FILE *file, const char *name, Bytes bytes) {
  fprintf(file, "%-16s%-12d%-6d%-6d%-8o%-10zu" ARFMAG, name, 0, 0, 0, 0644, bytes.size);
  file_append(file, bytes);
  if (bytes.size % 2)
    fputc('\n', file);
}

void ar_write(const char *path, const char *member_name, Bytes member) {
  FILE *file = file_create(path);
  fputs(ARMAG, file);
  append_member(file, "//", bytes_of_string(format("%s/\n", member_name)));
  append_member(file, "/0", member);
  file_finish(file, path);
}

static bool is_named(const struct ar_hdr *header, const char *name) {
  return memcmp(header->ar_name, name, strlen(name)) == 0;
}

// The index is big-endian: a count, then that many offsets of headers, then the names.
static void append_index(FILE *file, const struct ar_hdr *header, Bytes index, uint64_t shift) {
  size_t width = is_named(header, "/SYM64/") ? 8 : 4, unused_bits = 64 - 8 * width;
  uint64_t count = be64toh(bytes_number(index, 0, width)) >> unused_bits;
  uint8_t *copy = xmemdup(index.data, index.size, index.size);
  for (size_t i = 1; i <= count && i < index.size / width; i++) {
    uint64_t offset = be64toh(bytes_number(index, i * width, width)) + (shift << unused_bits);
    memcpy(copy + i * width, &(uint64_t){htobe64(offset)}, width);
  }
  append_member(file, width == 8 ? "/SYM64/" : "/", (Bytes){copy, index.size});
}

// Takes a header off the bytes, and gives the `size` bytes that follow it, if it is a special one.
static Bytes take_member(Bytes *rest, struct ar_hdr *header) {
  bytes_read(*rest, 0, header, sizeof *header);
  size_t size = isdigit((unsigned char)header->ar_name[1]) || header->ar_name[0] != '/'
                    ? 0
                    : strtoul(xstrndup(header->ar_size, sizeof header->ar_size), NULL, 10);
  Bytes contents = bytes_slice(*rest, sizeof *header, size);
  *rest = contents.data ? bytes_from(*rest, sizeof *header + size + size % 2) : (Bytes){0};
  return contents;
}

// The old list of names stays, and the new ones follow it. Every header comes after the list, so
// all the offsets in the index grow by as much as the list does.
void ar_write_thin(const char *path, Bytes thin,
                   const char *(*rename)(const char *name, void *context), void *context) {
  struct ar_hdr header, index_header = {0};
  Bytes index = {0}, old_names = {0};
  VEC(char) names = {0}, headers = {0};
  for (Bytes rest = bytes_from(thin, SARMAG); rest.size >= sizeof header;) {
    Bytes contents = take_member(&rest, &header);
    if (is_named(&header, "// ")) {
      old_names = contents;
      vec_extend(&names, bytes_to_string(contents), contents.size);
    } else if (is_named(&header, "/ ") || is_named(&header, "/SYM64/")) {
      index = contents;
      index_header = header;
    } else {
      // A member of an ordinary archive has that archive's name, a colon, and its own offset.
      char *field = xstrndup(header.ar_name, sizeof header.ar_name - 1), *place = field;
      Bytes name = *field == '/' ? bytes_from(old_names, strtoul(field + 1, &place, 10))
                                 : bytes_of_string(field);
      name.size -= bytes_find(name, bytes_of_string(*field == '/' ? "/\n" : "/")).size;
      int length = *place == ':' ? (int)strcspn(place, " ") : 0;
      memcpy(header.ar_name, format("%-16s", format("/%zu%.*s", names.count, length, place)),
             sizeof header.ar_name);
      const char *entry = format("%s/\n", rename(bytes_to_string(name), context));
      vec_extend(&names, entry, strlen(entry));
      vec_extend(&headers, &header, sizeof header);
    }
  }
  size_t old_size = old_names.data ? sizeof header + old_names.size + old_names.size % 2 : 0;
  FILE *file = file_create(path);
  file_append(file, bytes_slice(thin, 0, SARMAG));
  if (index.size)
    append_index(file, &index_header, index,
                 sizeof header + names.count + names.count % 2 - old_size);
  append_member(file, "//", (Bytes){(const uint8_t *)names.at, names.count});
  file_append(file, (Bytes){(const uint8_t *)headers.at, headers.count});
  file_finish(file, path);
}

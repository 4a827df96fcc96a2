// A static library is an archive: the line !<arch>, then for each member a header of text and the
// member's bytes, padded to an even size. Two members are special. The one named / is the index,
// which says for each symbol which member defines it, so that a linker reads only the members that
// it needs. The one named // lists the names that are too long for a header, which then has an
// offset into the list, such as /0. A thin archive has the headers alone, and its members stay in
// files of their own. libbfd does the reading.
#include "format/ar.h"

#include "base/file.h"

#include <ar.h>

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

void ar_append_member(FILE *file, const char *name, Bytes bytes) {
  fprintf(file, "%-16s%-12d%-6d%-6d%-8o%-10zu" ARFMAG, name, 0, 0, 0, 0644, bytes.size);
  file_append(file, bytes);
  if (bytes.size % 2)
    fputc('\n', file);
}

void ar_write(const char *path, const char *member_name, Bytes member) {
  FILE *file = file_create(path);
  fputs(ARMAG, file);
  ar_append_member(file, "//", bytes_of_string(format("%s/\n", member_name)));
  ar_append_member(file, "/0", member);
  file_finish(file, path);
}

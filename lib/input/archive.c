#include "input/archive.h"

#include "base/file.h"

#include <ar.h>

// bfd.h refuses a program that does not name its package.
#define PACKAGE "cudald"
#include <bfd.h>

struct Archive {
  bfd *handle;
  Inputs definers; // for each symbol, where the index is not libbfd's
};

static NameMap by_place;

static void keep_quiet(const char *pattern, va_list arguments) {
  (void)pattern;
  (void)arguments;
}

// A member is known by the file and offset that hold its bytes, since names can repeat.
static Input *member_of(Input *archive, bfd *element) {
  bfd *holder = element;
  while (holder->my_archive && !bfd_is_thin_archive(holder->my_archive))
    holder = holder->my_archive;
  const char *path = bfd_get_filename(holder), *member_name = bfd_get_filename(element);
  uint64_t offset = holder == element ? 0 : (uint64_t)element->origin;
  char *place = format("%s:%ju:%s", archive->path, (uintmax_t)offset, path);
  Name key = name_of(place);
  free(place);

  Input *member = name_map_get(&by_place, key);
  if (member)
    return member;
  struct stat status = {.st_mtim = archive->modified};
  if (holder == element)
    stat(path, &status);
  else if (bfd_stat_arch_elt(element, &status) == 0)
    status.st_mtim = archive->modified;
  member = XCNEW(Input);
  *member = (Input){
      .name = format("%s(%s)", archive->name, member_name),
      .path = name_text(name_of(path)),
      .offset = offset,
      .size = (uint64_t)status.st_size,
      .modified = status.st_mtim,
      .archive = archive,
      .member_name = xstrdup(member_name),
  };
  name_map_set(&by_place, key, member);
  return input_load(member);
}

static void note_damage(Input *archive) {
  archive->damage = archive->is_thin && archive->reader->handle
                        ? "a file that this thin archive names is missing or damaged"
                        : format("it is a damaged archive (%s)", bfd_errmsg(bfd_get_error()));
}

// libbfd keeps several kilobytes for each open member, so each is closed once it is known.
Inputs archive_members(Input *archive) {
  Inputs members = {0};
  bfd *handle = input_load(archive)->reader->handle, *element = NULL;
  if (!handle)
    return members;
  do {
    bfd *previous = element;
    element = bfd_openr_next_archived_file(handle, previous);
    if (element)
      vec_push(&members, member_of(archive, element));
    else if (bfd_get_error() != bfd_error_no_more_archived_files)
      note_damage(archive);
    if (previous && previous != element)
      bfd_close(previous);
  } while (element);
  return members;
}

static void index_member(Input *archive, Input *member) {
  FOR_EACH (symbol, member->symbols) {
    if (symbol_is_defined(symbol)) {
      vec_push(&archive->symbols, *symbol);
      vec_push(&archive->reader->definers, member);
    }
  }
}

void archive_read_index(Input *archive) {
  static bool ready;
  if (!ready) {
    bfd_init();
    bfd_set_error_handler(keep_quiet);
    ready = true;
  }
  archive->reader = XCNEW(struct Archive);
  bfd *handle = bfd_openr(archive->path, NULL);
  if (!handle || !bfd_check_format(handle, bfd_archive)) {
    note_damage(archive);
    return;
  }
  archive->reader->handle = handle;
  if (!bfd_has_map(handle)) {
    FOR_EACH (member, archive_members(archive))
      index_member(archive, member);
    return;
  }
  carsym *entry;
  for (symindex i = BFD_NO_MORE_SYMBOLS;
       (i = bfd_get_next_mapent(handle, i, &entry)) != BFD_NO_MORE_SYMBOLS;) {
    Bytes name = {(const uint8_t *)entry->name, strcspn(entry->name, "@")};
    vec_push(&archive->symbols, (Symbol){name_of_bytes(name), SYMBOL_DEFINED});
  }
}

Input *archive_member(Input *archive, size_t index) {
  if (archive->reader->definers.count)
    return archive->reader->definers.at[index];
  bfd *element = bfd_get_elt_at_index(archive->reader->handle, index);
  if (!element) {
    note_damage(archive);
    return NULL;
  }
  Input *member = member_of(archive, element);
  bfd_close(element);
  return member;
}

uint16_t archive_machine(Input *archive) {
  bfd *handle = archive->machine ? NULL : input_load(archive)->reader->handle;
  bfd *first = handle ? bfd_openr_next_archived_file(handle, NULL) : NULL;
  if (first) {
    archive->machine = member_of(archive, first)->machine;
    bfd_close(first);
  }
  return archive->machine;
}

static void append_member(FILE *file, const char *name, Bytes bytes) {
  fprintf(file, "%-16s%-12d%-6d%-6d%-8o%-10zu" ARFMAG, name, 0, 0, 0, 0644, bytes.size);
  file_append(file, bytes);
  if (bytes.size % 2)
    fputc('\n', file);
}

// The member named // lists the long names, and /0 stands for the first.
void archive_write(const char *path, const char *member_name, Bytes member) {
  FILE *file = file_create(path);
  fputs(ARMAG, file);
  append_member(file, "//", bytes_of_string(format("%s/\n", member_name)));
  append_member(file, "/0", member);
  file_finish(file, path);
}

Input *archive_around(Input *object) {
  Input *archive = input_make(object->name);
  archive->kind = INPUT_ARCHIVE;
  archive->reader = XCNEW(struct Archive);
  index_member(archive, input_load(object));
  return archive;
}

// ar.c describes archives. In a thin one, each header's name is an offset into the list of names,
// which has the paths of the members' files. A member may also lie inside an ordinary archive. The
// list then has that archive's path, and the header adds where the member's header is in it, as in
// /0:1234. Only GNU ld reads such a member.
#include "format/thin.h"

#include "base/file.h"
#include "base/table.h"
#include "format/ar.h"
#include "format/ar_layout.h"

#include <endian.h>

typedef struct {
  struct ar_hdr header;
  uint64_t offset; // of that header
  MemberPlace place;
  size_t number; // its place among those that are kept, from 1; 0 if it is left out
} Member;

typedef VEC(Member) Members;

typedef struct {
  ArLayout layout;
  Members members;
} Archive;

bool thin_can_stand_for(Bytes archive) {
  ArLayout layout = ar_layout_read(archive);
  free(layout.entries.at);
  return layout.is_whole;
}

static MemberPlace place_of(const Archive *archive, const Member *member, const char *path) {
  if (!archive->layout.is_thin)
    return (MemberPlace){path, member->offset + sizeof member->header};
  char *field = xstrndup(member->header.ar_name, sizeof member->header.ar_name), *end = field;
  bool is_listed = *field == '/';
  Bytes name = is_listed ? bytes_from(archive->layout.names, strtoul(field + 1, &end, 10))
                         : bytes_of_string(field);
  name.size -= bytes_find(name, bytes_of_string(is_listed ? "/\n" : "/")).size;
  MemberPlace place = {.path = bytes_to_string(name)};
  if (is_listed && *end == ':')
    place.offset = strtoull(end + 1, NULL, 10) + sizeof member->header;
  if (*place.path != '/' && !text_equal(path_folder(path), "."))
    place.path = path_join(path_folder(path), place.path);
  return place;
}

typedef VEC(char) Text;

typedef struct {
  Text text;
  Table fields; // for each path in it, how a header names it
} NameList;

static const char *list_name(NameList *list, const char *path) {
  const char *field = table_get(&list->fields, path);
  if (!field) {
    field = format("/%zu", list->text.count);
    table_set(&list->fields, path, field);
    vec_extend(&list->text, path, strlen(path));
    vec_extend(&list->text, "/\n", 2);
  }
  return field;
}

// Gives each member that is kept its number and its new name. Returns the list of names. Those of
// archives come first, so that a header has room for both offsets.
static Text move_members(Archive *archive, const char *path, MemberMove *move, void *context) {
  NameList list = {0};
  FOR_EACH (member, archive->members) {
    member->place = move(place_of(archive, member, path), context);
    if (member->place.path && member->place.offset)
      list_name(&list, member->place.path);
  }
  size_t kept = 0;
  FOR_EACH (member, archive->members) {
    if (!member->place.path)
      continue;
    member->number = ++kept;
    const char *field = list_name(&list, member->place.path);
    if (member->place.offset)
      field = format("%s:%ju", field, (uintmax_t)(member->place.offset - sizeof member->header));
    memcpy(member->header.ar_name, format("%-16s", field), sizeof member->header.ar_name);
  }
  table_free(&list.fields);
  return list.text;
}

static void append_number(Text *index, size_t width, uint64_t number) {
  uint64_t stored = htobe64(number << (64 - 8 * width));
  vec_extend(index, &stored, width);
}

static size_t kept_member_at(const Archive *archive, uint64_t offset) {
  size_t at = LOWER_BOUND(member, archive->members, member->offset < offset);
  return at < archive->members.count && archive->members.at[at].offset == offset
             ? archive->members.at[at].number
             : 0;
}

// With its header.
static uint64_t stored_size(uint64_t size) {
  return sizeof(struct ar_hdr) + size + size % 2;
}

// The headers will follow the index, and a list of names of that size.
static Text make_index(const Archive *archive, size_t names_size) {
  size_t width = archive->layout.width;
  uint64_t count = ar_index_number(&archive->layout, 0);
  Bytes rest = bytes_from(archive->layout.index, (count + 1) * width);
  VEC(size_t) definers = {0};
  Text symbols = {0}, index = {0};
  for (uint64_t i = 1; i <= count && rest.size; i++) {
    const char *symbol = bytes_string(rest, 0);
    size_t number = kept_member_at(archive, ar_index_number(&archive->layout, i));
    if (number) {
      vec_push(&definers, number);
      vec_extend(&symbols, symbol, strlen(symbol) + 1);
    }
    rest = bytes_from(rest, strlen(symbol) + 1);
  }
  vec_push(&symbols, '\0');
  uint64_t first =
      SARMAG + stored_size((definers.count + 1) * width + symbols.count) + stored_size(names_size);
  append_number(&index, width, definers.count);
  FOR_EACH (number, definers)
    append_number(&index, width, first + (number - 1) * sizeof(struct ar_hdr));
  vec_extend(&index, symbols.at, symbols.count);
  free(definers.at);
  free(symbols.at);
  return index;
}

void thin_write(const char *path, Bytes archive, const char *archive_path, MemberMove *move,
                void *context) {
  Archive read = {.layout = ar_layout_read(archive)};
  read.members =
      MAP(Members, each, read.layout.entries, ((Member){each->header, .offset = each->offset}));
  free(read.layout.entries.at);
  Text names = move_members(&read, archive_path, move, context);
  Text index = read.layout.index.size ? make_index(&read, names.count) : (Text){0};
  FILE *file = file_create(path);
  fputs(THIN_MAGIC, file);
  if (index.count)
    ar_append_member(file, read.layout.width == 4 ? "/" : "/SYM64/",
                     (Bytes){(const uint8_t *)index.at, index.count});
  ar_append_member(file, "//", (Bytes){(const uint8_t *)names.at, names.count});
  FOR_EACH (member, read.members)
    if (member->number)
      file_append(file, (Bytes){(const uint8_t *)&member->header, sizeof member->header});
  file_finish(file, path);
  free(read.members.at);
  free(names.at);
  free(index.at);
}

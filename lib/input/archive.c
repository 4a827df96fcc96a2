// A static library as an input, and its members as inputs of their own.
#include "base/table.h"
#include "format/ar.h"
#include "input/input.h"

// A member is known by the file and offset that hold its bytes, since names can repeat.
static Input *member_of(Input *archive, ArMember found) {
  static Table by_place;
  char *place = format("%s:%ju:%s", archive->path, (uintmax_t)found.offset, found.path);
  Input *member = table_get(&by_place, place);
  if (member) {
    free(place);
    free((void *)found.name);
    return member;
  }
  struct stat status = {.st_mtim = archive->modified, .st_size = (off_t)found.size};
  if (!found.offset)
    stat(found.path, &status);
  member = XCNEW(Input);
  *member = (Input){
      .name = format("%s(%s)", archive->name, found.name),
      .path = found.path,
      .offset = found.offset,
      .size = (uint64_t)status.st_size,
      .modified = status.st_mtim,
      .archive = archive,
      .member_name = found.name,
  };
  table_set(&by_place, place, member);
  free(place);
  return input_load_file(member);
}

static void note_damage(Input *archive) {
  archive->damage = archive->is_thin && archive->ar
                        ? "a file that this thin archive names is missing or damaged"
                        : format("it is a damaged archive (%s)", ar_error());
}

Inputs archive_members(Input *archive) {
  ArMembers found = {0};
  if (input_load(archive)->ar && !ar_list(archive->ar, SIZE_MAX, &found))
    note_damage(archive);
  Inputs members = MAP(Inputs, each, found, member_of(archive, *each));
  free(found.at);
  return members;
}

Inputs input_parts(Input *input) {
  if (input->kind == INPUT_ARCHIVE)
    return archive_members(input);
  Inputs parts = {0};
  vec_push(&parts, input_load_file(input));
  return parts;
}

static void index_member(Input *archive, Input *member) {
  FOR_EACH (symbol, member->symbols) {
    if (symbol_is_defined(symbol)) {
      vec_push(&archive->symbols, *symbol);
      vec_push(&archive->definers, member);
    }
  }
}

Input *input_load(Input *input) {
  if (input->kind != INPUT_ARCHIVE || input->is_loaded)
    return input_load_file(input);
  input->is_loaded = true;
  if (!(input->ar = ar_open(input->path)))
    note_damage(input);
  else if (!ar_read_index(input->ar, &input->symbols))
    FOR_EACH (member, archive_members(input))
      index_member(input, member);
  return input;
}

Input *archive_member(Input *archive, size_t index) {
  ArMember found;
  if (archive->definers.count)
    return archive->definers.at[index];
  if (ar_find(archive->ar, index, &found))
    return member_of(archive, found);
  note_damage(archive);
  return NULL;
}

uint16_t archive_machine(Input *archive) {
  ArMembers first = {0};
  if (!archive->machine && input_load(archive)->ar && ar_list(archive->ar, 1, &first) &&
      first.count)
    archive->machine = member_of(archive, first.at[0])->machine;
  return archive->machine;
}

uint16_t file_machine(const char *path) {
  Input *input = input_open(path);
  if (!input)
    return 0;
  return input->kind == INPUT_ARCHIVE ? archive_machine(input) : input->machine;
}

Input *archive_around(Input *object) {
  Input *archive = input_make(object->name);
  archive->kind = INPUT_ARCHIVE;
  index_member(archive, input_load(object));
  return archive;
}

#include "wheel/zip.h"

#include "base/file.h"

#include <minizip/unzip.h>

enum { MOST_ENTRIES = 200000, MOST_GIB = 16, CHUNK_SIZE = 256 << 10 };

static const char damaged_list[] =
    "its list of members is missing or damaged, so it may be truncated";

bool file_is_zip(const char *path) {
  Bytes bytes = file_map(path);
  bool is_zip = bytes.size >= 4 && memcmp(bytes.data, "PK\3\4", 4) == 0;
  file_unmap(bytes);
  return is_zip;
}

static bool leads_out(const char *name) {
  return *name == '/' || text_matches(name, ".. ../* */.. */../*");
}

// Goes to the next entry of the list.
static bool step(ZipReader *reader) {
  int status = (reader->has_started ? unzGoToNextFile : unzGoToFirstFile)(reader->archive);
  reader->has_started = true;
  unz_file_info64 entry;
  if (status == UNZ_END_OF_LIST_OF_FILE)
    return false;
  if (status != UNZ_OK ||
      unzGetCurrentFileInfo64(reader->archive, &entry, reader->name, sizeof reader->name - 1, NULL,
                              0, NULL, 0) != UNZ_OK)
    reader->error = damaged_list;
  else if (entry.size_filename != strlen(reader->name))
    reader->error = "the name of a member is too long, or has a null byte in it";
  else if (leads_out(reader->name))
    reader->error =
        format("its member %s would be installed outside the environment", reader->name);
  else
    reader->size = reader->unread = entry.uncompressed_size;
  return !reader->error;
}

void zip_open(ZipReader *reader, const char *path) {
  *reader = (ZipReader){.archive = unzOpen64(path)};
  unz_global_info64 whole;
  if (!reader->archive || unzGetGlobalInfo64(reader->archive, &whole) != UNZ_OK) {
    reader->error = damaged_list;
    return;
  }
  uint64_t room = (uint64_t)MOST_GIB << 30, count = 0;
  while (!reader->error && step(reader)) {
    if (whole.number_entry > MOST_ENTRIES || ++count > MOST_ENTRIES)
      reader->error = format("it has more than %d entries", MOST_ENTRIES);
    else if (reader->size > room)
      reader->error = format("it would unpack to more than %d GiB", MOST_GIB);
    room -= reader->size;
  }
  reader->has_started = false;
}

static void fail_member(ZipReader *reader) {
  if (!reader->error)
    reader->error =
        format("its member %s is damaged, encrypted or packed in an unusual way", reader->name);
}

Bytes zip_read(ZipReader *reader) {
  static uint8_t chunk[CHUNK_SIZE];
  if (reader->error || !reader->unread)
    return (Bytes){0};
  int size = unzReadCurrentFile(reader->archive, chunk, sizeof chunk);
  if (size <= 0 || (uint64_t)size > reader->unread) {
    fail_member(reader);
    return (Bytes){0};
  }
  reader->unread -= (uint64_t)size;
  return (Bytes){chunk, (size_t)size};
}

void zip_save(ZipReader *reader, Bytes start, const char *path) {
  FILE *file = file_create(path);
  for (Bytes bytes = start; bytes.size; bytes = zip_read(reader))
    file_append(file, bytes);
  file_finish(file, path);
}

bool zip_next(ZipReader *reader) {
  if (reader->has_started) {
    while (zip_read(reader).size)
      continue;
    if (unzCloseCurrentFile(reader->archive) != UNZ_OK)
      fail_member(reader);
  }
  if (reader->error || !step(reader))
    return false;
  if (unzOpenCurrentFile(reader->archive) != UNZ_OK)
    fail_member(reader);
  return !reader->error;
}

void zip_close(ZipReader *reader) {
  if (reader->archive)
    unzClose(reader->archive);
  reader->archive = NULL;
}

// Each member keeps its place, its time and its mode, so the same wheel always gives the same copy.
// One that has not changed is copied without being unpacked.
#include "wheel/rewrite.h"

#include "base/file.h"
#include "wheel/zip.h"

#include <errno.h>
#include <minizip/unzip.h>
#include <minizip/zip.h>
#include <sys/param.h>

enum { CHUNK_SIZE = 256 << 10, MEMORY_LEVEL = 8, NAME_IS_UTF8 = 1 << 11 };

typedef struct {
  unzFile from;
  zipFile to;
  char name[MOST_NAME_BYTES];
  unz_file_info64 entry;
} Copier;

static bool begin_member(Copier *copier, int method, bool is_raw) {
  const unz_file_info64 *old = &copier->entry;
  zip_fileinfo entry = {
      .dosDate = old->dosDate, .internal_fa = old->internal_fa, .external_fa = old->external_fa};
  return zipOpenNewFileInZip4_64(
             copier->to, copier->name, &entry, NULL, 0, NULL, 0, NULL, method,
             Z_DEFAULT_COMPRESSION, is_raw, -MAX_WBITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY, NULL, 0,
             old->version, old->flag & NAME_IS_UTF8, old->uncompressed_size >= INT32_MAX) == ZIP_OK;
}

static bool copy_member(Copier *copier) {
  static uint8_t chunk[CHUNK_SIZE];
  int method, size;
  if (unzOpenCurrentFile2(copier->from, &method, NULL, true) != UNZ_OK ||
      !begin_member(copier, method, true))
    return false;
  while ((size = unzReadCurrentFile(copier->from, chunk, sizeof chunk)) > 0)
    if (zipWriteInFileInZip(copier->to, chunk, (unsigned)size) != ZIP_OK)
      return false;
  return unzCloseCurrentFile(copier->from) == UNZ_OK && size == 0 &&
         zipCloseFileInZipRaw64(copier->to, copier->entry.uncompressed_size, copier->entry.crc) ==
             ZIP_OK;
}

static bool replace_member(Copier *copier, const char *path) {
  Bytes bytes = file_map(path);
  copier->entry.uncompressed_size = bytes.size;
  bool is_written = bytes.data && begin_member(copier, Z_DEFLATED, false);
  for (size_t at = 0; is_written && at < bytes.size; at += CHUNK_SIZE)
    is_written = zipWriteInFileInZip(copier->to, bytes.data + at,
                                     (unsigned)MIN(bytes.size - at, CHUNK_SIZE)) == ZIP_OK;
  file_unmap(bytes);
  return is_written && zipCloseFileInZip(copier->to) == ZIP_OK;
}

static bool copy_members(Copier *copier, ZipChanges changes) {
  int status = unzGoToFirstFile(copier->from);
  for (; status == UNZ_OK; status = unzGoToNextFile(copier->from)) {
    if (unzGetCurrentFileInfo64(copier->from, &copier->entry, copier->name, sizeof copier->name - 1,
                                NULL, 0, NULL, 0) != UNZ_OK)
      return false;
    const ZipChange *change = FIND(each, changes, text_equal(each->member, copier->name));
    if (!(change ? replace_member(copier, change->path) : copy_member(copier)))
      return false;
  }
  return status == UNZ_END_OF_LIST_OF_FILE;
}

static const char *read_back(const char *copy) {
  ZipReader zip;
  zip_open(&zip, copy);
  while (zip_next(&zip))
    continue;
  zip_close(&zip);
  return zip.error ? format("its new form did not pass the check: %s", zip.error) : NULL;
}

const char *zip_rewrite(const char *source, ZipChanges changes, const char *copy) {
  errno = EIO;
  Copier copier = {unzOpen64(source), .to = zipOpen64(copy, APPEND_STATUS_CREATE)};
  bool is_written = copier.from && copier.to && copy_members(&copier, changes);
  is_written &= zipClose(copier.to, NULL) == ZIP_OK;
  const char *reason = strerror(errno);
  unzClose(copier.from);
  return is_written ? read_back(copy) : format("its new form cannot be written: %s", reason);
}

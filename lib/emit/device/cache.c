// An entry is one file, named by its key: a header, the messages, the image. It is written under
// another name and renamed, so parallel links see it whole or not at all. A hit renews its time
// stamp, and the entries that have gone unused longest are removed first.
#include "emit/device/cache.h"

#include "base/cleanup.h"
#include "base/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// Each link that stores lists the folder, so the number of entries is bounded as well as their
// size.
enum { VERSION = 3, MOST_ENTRIES = 4000 };

typedef struct {
  char magic[6];
  uint16_t version;
  uint64_t log_size, image_size;
  uint64_t checksum;
} Header;

static bool is_private(const struct stat *status) {
  return status->st_uid == geteuid() && !(status->st_mode & (S_IRWXG | S_IRWXO));
}

// Another user may make the folder at any time, so this is asked again before each store.
static bool can_use_folder(Cache cache) {
  struct stat status;
  return cache.folder &&
         (!cache.is_private || stat(cache.folder, &status) != 0 || is_private(&status));
}

Cache cache_open(const Settings *settings) {
  Cache cache = {settings->cache.path, settings->cache_size, !settings->cache.is_named};
  return can_use_folder(cache) ? cache : (Cache){0};
}

static char *path_of(Cache cache, CacheKey key) {
  return path_join(cache.folder,
                   format("%016jx%016jx.image", (uintmax_t)key.high64, (uintmax_t)key.low64));
}

static Header header_of(CacheKey key, CacheEntry entry) {
  uint64_t sum = XXH3_64bits_withSeed(entry.log.data, entry.log.size, key.low64);
  return (Header){{'c', 'u', 'd', 'a', 'l', 'd'},
                  VERSION,
                  entry.log.size,
                  entry.image.size,
                  XXH3_64bits_withSeed(entry.image.data, entry.image.size, sum)};
}

bool cache_parse(Bytes bytes, CacheKey key, CacheEntry *entry) {
  Header header;
  bytes_read(bytes, 0, &header, sizeof header);
  entry->log = bytes_slice(bytes, sizeof header, header.log_size);
  entry->image = entry->log.data ? bytes_from(bytes, sizeof header + entry->log.size) : (Bytes){0};
  Header expected = header_of(key, *entry);
  return entry->image.data && memcmp(&header, &expected, sizeof header) == 0;
}

static Bytes map_entry(Cache cache, const char *path) {
  int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0)
    return (Bytes){0};
  struct stat status;
  bool is_trusted = !cache.is_private || (fstat(descriptor, &status) == 0 && is_private(&status));
  Bytes bytes = is_trusted ? file_map_descriptor(descriptor) : (Bytes){0};
  close(descriptor);
  return bytes;
}

CacheEntry cache_load(Cache cache, CacheKey key) {
  CacheEntry entry;
  if (!cache.folder || !cache_parse(map_entry(cache, path_of(cache, key)), key, &entry))
    return (CacheEntry){0};
  utimensat(AT_FDCWD, path_of(cache, key), NULL, 0);
  return entry;
}

typedef struct {
  const char *path;
  struct stat status;
} Stored;

typedef VEC(Stored) StoredList;

// Drafts that a killed link left behind are listed too. Nothing else in the folder is.
static StoredList list_entries(Cache cache) {
  StoredList list = {0};
  if (!cache.folder)
    return list;
  FOR_EACH (path, path_glob(cache.folder, "*.image*")) {
    Stored stored = {.path = path};
    const char *name = path_name(path);
    if (strspn(name, "0123456789abcdef") == 2 * sizeof(CacheKey) &&
        lstat(path, &stored.status) == 0)
      vec_push(&list, stored);
  }
  return list;
}

static int newest_first(const void *a, const void *b) {
  struct timespec first = ((const Stored *)a)->status.st_mtim,
                  second = ((const Stored *)b)->status.st_mtim;
  if (first.tv_sec != second.tv_sec)
    return first.tv_sec < second.tv_sec ? 1 : -1;
  return (first.tv_nsec < second.tv_nsec) - (first.tv_nsec > second.tv_nsec);
}

void cache_evict(Cache cache) {
  StoredList list = list_entries(cache);
  vec_sort(list, newest_first);
  uint64_t total = 0;
  for (size_t i = 0; i < list.count; i++)
    if ((total += (uint64_t)list.at[i].status.st_size) > cache.limit || i >= MOST_ENTRIES)
      unlink(list.at[i].path);
}

static void make_folders(const char *folder) {
  if (!file_is_folder(folder) && !text_equal(path_folder(folder), folder))
    make_folders(path_folder(folder));
  mkdir(folder, 0700);
}

void cache_store(Cache cache, CacheKey key, CacheEntry entry) {
  if (!cache.folder || entry.image.size > cache.limit)
    return;
  make_folders(cache.folder);
  if (!can_use_folder(cache))
    return;
  char *path = path_of(cache, key), *draft = format("%s.XXXXXX", path);
  sigset_t before = cleanup_hold_signals();
  int descriptor = mkostemp(draft, O_CLOEXEC);
  cleanup_draft(descriptor < 0 ? NULL : draft);
  cleanup_release_signals(before);
  FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
  if (!file)
    return;

  // Whoever may read a folder that the user has named may read the entry.
  struct stat folder;
  if (!cache.is_private && stat(cache.folder, &folder) == 0)
    fchmod(descriptor, folder.st_mode & 0644);
  Header header = header_of(key, entry);
  file_append(file, (Bytes){(const uint8_t *)&header, sizeof header});
  file_append(file, entry.log);
  file_append(file, entry.image);
  bool failed = ferror(file);
  if (fclose(file) != 0 || failed || rename(draft, path) != 0)
    unlink(draft);
  cleanup_draft(NULL);
}

CacheUsage cache_usage(Cache cache) {
  StoredList list = list_entries(cache);
  CacheUsage usage = {.entries = list.count};
  FOR_EACH (stored, list)
    usage.bytes += (uint64_t)stored->status.st_size;
  return usage;
}

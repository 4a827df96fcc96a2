// Linked images and compressed fatbins, kept between links. Nothing here can fail a link: a bad
// entry is a miss, and a folder that cannot be used keeps nothing.
#pragma once

#include "base/bytes.h"
#include "plan/settings.h"

#include <xxhash.h>

typedef struct {
  const char *folder; // NULL turns the cache off
  uint64_t limit;     // in bytes
  bool is_private;    // no other user's entry is taken, and none may read this one's
} Cache;

// An entry becomes code in the user's program. So the default folder is used only if it is the
// user's own and private, or does not exist yet. One that the user names may be shared.
Cache cache_open(const Settings *settings);

typedef XXH128_hash_t CacheKey;

typedef struct {
  Bytes image; // empty if the link has failed
  Bytes log;   // nvlink's, so that a hit warns as the miss did
} CacheEntry;

// On a miss, the log's `data` is NULL.
CacheEntry cache_load(Cache cache, CacheKey key);
void cache_store(Cache cache, CacheKey key, CacheEntry entry);
// Brings the cache back within its limits, after the last store.
void cache_evict(Cache cache);
// False unless the bytes are a whole entry of this version for this key.
bool cache_parse(Bytes bytes, CacheKey key, CacheEntry *entry);

typedef struct {
  size_t entries;
  uint64_t bytes;
} CacheUsage;

CacheUsage cache_usage(Cache cache);

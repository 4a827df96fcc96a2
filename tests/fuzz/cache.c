#include "emit/device/cache.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  CacheEntry entry;
  if (cache_parse((Bytes){data, size}, (CacheKey){0}, &entry))
    require(entry.image.data + entry.image.size == data + size);
  return 0;
}

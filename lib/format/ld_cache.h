// Reads the dynamic loader's cache, which ldconfig writes.
#pragma once

#include "base/bytes.h"
#include "base/text.h"

// The paths of its entries with this name and these flags, in order. They point into `cache`.
Strings ld_cache_find(Bytes cache, const char *name, uint32_t flags);

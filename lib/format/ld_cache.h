// Reads the dynamic loader's cache, which ldconfig writes.
#pragma once

#include "base/bytes.h"
#include "base/text.h"

// The paths that it has for a library's name, the preferred one first. They point into `cache`.
Strings ld_cache_find(Bytes cache, const char *name);

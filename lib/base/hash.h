// uthash, with the project's allocator and a hash that is quick on long C++ names.
#pragma once

#include "base/vec.h"

#include <xxhash.h>

#define uthash_malloc(size) xmalloc(size)
#define HASH_FUNCTION(key, length, hash) ((hash) = (unsigned)XXH3_64bits(key, length))
#include <uthash.h>

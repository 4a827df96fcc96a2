// One of NVIDIA's libraries, named in a way that leads to no file.
#pragma once

#include "base/message.h"
#include "toolkit/library.h"

// `word` is a path or a -l option. What follows -l for the library that it stands for, or NULL.
const char *misnamed_library(const char *word);
// The error for such a word. `catalog` may be NULL.
Message *misnamed_describe(const char *word, Catalog *catalog);

// What the user has chosen. shim/settings.def says what each field means.
#pragma once

#include "base/message.h"
#include "format/arch.h"

typedef enum { RUNTIME_ANY, RUNTIME_STATIC, RUNTIME_SHARED, RUNTIME_NONE } RuntimeChoice;

typedef struct {
  const char *toolkit, *cc, *cxx, *ld, *cache;
  Archs archs, gpus;
  WarningSet allowed;
  RuntimeChoice runtime;
  bool rpath, device_link, add_libraries, add_headers, strict, verbose;
  Strings nvlink_flags;
  uint64_t jobs, cache_size;
} Settings;

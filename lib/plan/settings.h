// What the user has chosen. shim/settings.def says what each field means.
#pragma once

#include "base/message.h"
#include "device/request.h"
#include "toolkit/api/driver.h"

typedef enum { RUNTIME_ANY, RUNTIME_STATIC, RUNTIME_SHARED, RUNTIME_NONE } RuntimeChoice;
typedef enum { DEVICE_LINK_OFF, DEVICE_LINK_ON, DEVICE_LINK_ALWAYS } DeviceLinkChoice;
typedef enum {
  COMPRESS_KEEP,
  COMPRESS_NONE,
  COMPRESS_SPEED,
  COMPRESS_BALANCE,
  COMPRESS_SIZE
} Compression;

typedef struct {
  const char *path; // NULL if there is to be no cache
  bool is_named;    // by the user, as opposed to being the default
} CacheFolder;

typedef struct {
  const char *toolkit, *compiled_with, *cc, *cxx, *ld;
  CacheFolder cache;
  Archs archs, gpus;
  GpuDriver driver;
  WarningSet allowed;
  RuntimeChoice runtime;
  DeviceLinkChoice device_link;
  SplitChoice split;
  bool rpath, add_libraries, add_headers, strict, verbose;
  Compression compress;
  Strings lazy, nvlink_flags;
  uint64_t jobs, cache_size;
} Settings;

// The device link: one nvlink for each target, then fatbinary.
#pragma once

#include "device/cache.h"
#include "device/nvlink_log.h"
#include "toolkit/library.h"

typedef struct {
  Catalog *catalog;
  Modules modules;
  Archs targets;
  bool prunes, is_debug;
  Strings flags; // the user's own, for nvlink
  size_t jobs;
  Cache cache;
} DeviceJob;

typedef struct {
  Bytes image;
  const char *failure; // how a tool ended, or NULL
  NvlinkLog log;
  bool was_cached;
} DeviceResult;

DeviceResult device_link(const DeviceJob *job);
// Whether nvlink compiles the module for the target, as opposed to copying its machine code.
bool device_compiles(const DeviceJob *job, const Module *module, Arch target);
// Whether the link should be made with -g.
bool device_wants_debug(const DeviceJob *job);
bool device_uses_lto(const DeviceJob *job, Arch target);

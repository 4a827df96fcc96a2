// A device link as data: what nvlink is given, and what comes of it.
#pragma once

#include "device/nvlink_log.h"
#include "plan/query.h"

typedef struct {
  Catalog *catalog;
  Modules modules;
  Archs targets;
  bool prunes, is_debug;
  Strings flags; // the user's own, for nvlink
} DeviceJob;

typedef struct {
  Bytes image;
  const char *failure; // how a tool ended, or NULL
  NvlinkLog log;
  bool was_cached;
} DeviceResult;

// The device link that a plan needs.
DeviceJob device_job(const Plan *plan);
bool device_jobs_equal(const DeviceJob *a, const DeviceJob *b);
// Whether nvlink compiles the module for the target, as opposed to copying its machine code.
bool device_compiles(const DeviceJob *job, const Module *module, Arch target);
bool device_uses_lto(const DeviceJob *job, Arch target);
bool device_uses_any_lto(const DeviceJob *job);

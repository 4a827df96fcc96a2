// A device link as data: what nvlink is given, and what comes of it.
#pragma once

#include "device/nvlink_log.h"
#include "plan/query.h"

typedef struct {
  Catalog *catalog;
  Modules modules;
  Archs targets;
  bool prunes, is_debug;
  const char *cc;            // the setting, which may name a clang for bitcode
  Strings flags;             // the user's own, for nvlink
  Bundles bundles;           // into which it is to be split
  HostReferences references; // if it is the job of one bundle
} DeviceJob;

typedef struct {
  Modules modules;
  Bytes bytes;
} Image;

typedef VEC(Image) Images;

// From this architecture on, nvlink makes the final instructions itself, even from machine code.
enum { FIRST_RECOMPILED_ARCH = 100 };

typedef struct {
  Images images;       // none after a failure
  const char *failure; // how a tool ended, or NULL
  NvlinkLog log;
  bool was_cached;
  bool is_accident; // a tool was killed or ran out of room, which says nothing about the inputs
  const char *split_failure; // how the split link ended, where the whole one has taken its place
} DeviceResult;

// The device link that a plan needs.
DeviceJob device_job(const Plan *plan);
// The job for each of its bundles.
typedef VEC(DeviceJob) DeviceJobs;
DeviceJobs device_job_split(const DeviceJob *job);
bool device_jobs_equal(const DeviceJob *a, const DeviceJob *b);
// Whether nvlink compiles the module for the target, as opposed to copying its machine code.
bool device_compiles(const DeviceJob *job, const Module *module, Arch target);
bool device_uses_lto(const DeviceJob *job, Arch target);
bool device_uses_any_lto(const DeviceJob *job);
// A guess at the tools' time, as the number of bytes that they could link and pack meanwhile. That
// is about 100 million a second.
uint64_t device_effort(const Module *module, Arch target);
// The first image of a result, or nothing.
Bytes device_image(const DeviceResult *result);

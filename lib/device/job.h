// The making of one image, as data: what nvlink is given, and what comes of it.
#pragma once

#include "device/nvlink_log.h"
#include "target/cpu.h"
#include "toolkit/library.h"

typedef struct {
  Catalog *catalog;
  const Cpu *cpu;
  Modules modules;
  Archs targets;
  bool prunes, is_debug;
  bool is_part;              // of a split link
  unsigned lto_threads;      // for nvlink's --split-compile; 0 to go without
  const char *cc;            // the setting, which may name a clang for bitcode
  Strings flags;             // the user's own, for nvlink
  HostReferences references; // in a split link, those that any module makes to these modules
} DeviceJob;

typedef VEC(DeviceJob) DeviceJobs;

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
} DeviceResult;

bool device_jobs_equal(DeviceJobs a, DeviceJobs b);
// Whether the job's nvlink can link the module for the target.
bool device_supplies(const DeviceJob *job, const Module *module, Arch target);
// The form of the module that it would take, or NULL.
const Code *device_code_for(const DeviceJob *job, const Module *module, Arch target);
// Whether nvlink compiles the module for the target, as opposed to copying its machine code.
bool device_compiles(const DeviceJob *job, const Module *module, Arch target);
bool device_takes_ir(const DeviceJob *job, const Module *module, Arch target);
bool device_uses_lto(const DeviceJob *job, Arch target);
bool device_uses_any_lto(const DeviceJob *job);
// A guess at the tools' time, as the number of bytes that they could link and pack meanwhile. That
// is about 100 million a second.
uint64_t device_effort(const DeviceJob *job, const Module *module, Arch target);
// The first image of a result, or nothing.
Bytes device_image(const DeviceResult *result);
// libcudadevrt's module, or NULL.
Module *device_runtime_module(Catalog *catalog);

// What nvlink is given: a private folder of plain files with safe names, one module in each. Its
// command line ends up in the image, so no path from outside the folder appears on it.
#pragma once

#include "device/job.h"
#include "emit/device/cache.h"

// Fills the folder, and returns the inputs as nvlink's arguments. cubins.h does so for clang's.
Strings stage_inputs(const DeviceJob *job, const char *folder);
// nvlink loads NVVM/lib64/libnvvm.so and NVVM/libdevice, where NVVM is its -nvvmpath. Not every
// toolkit has them side by side, so a folder of symbolic links puts them there.
typedef struct {
  const char *target, *path;
} Symlink;
typedef VEC(Symlink) Symlinks;
#define NVVM_LIBRARY "lib64/libnvvm.so"
Symlinks stage_nvvm_links(const Toolkit *toolkit, const char *nvvm);
// A hash of all that decides the image.
CacheKey stage_key(const DeviceJob *job);
// A hash that changes whenever one of the modules' files is written or replaced.
uint64_t stage_stamp(const DeviceJob *job);

// An installed CUDA toolkit, in any of its layouts.
#pragma once

#include "base/message.h"
#include "format/gpu/code.h"
#include "toolkit/family.h"

typedef struct {
  const char *root;
  const char *reason; // how it was found
  Strings library_folders, stub_folders;
  const char *runtime;                   // a libcudart, without which it is no toolkit
  const char *nvcc, *nvlink, *fatbinary; // NULL where missing
  const char *nvvm, *libdevice;          // the library and the folder that device LTO needs

  bool knows_release;
  Release release;
  const char *nvlink_version; // all that it prints
} Toolkit;

// The toolkit that a folder is, or lies a few levels inside. NULL if there is none.
Toolkit *toolkit_at(const char *folder);
// Runs nvlink the first time.
Release toolkit_release(Toolkit *toolkit);
// The same, but 0 if the release has no bearing on what serves the target, which spares that run.
Release toolkit_release_for(Toolkit *toolkit, Arch target);
// As a rule, this runs nothing.
unsigned toolkit_major(Toolkit *toolkit);
// The CPU that its libraries are for.
uint16_t toolkit_machine(const Toolkit *toolkit);
// The oldest architecture that it links for.
Arch toolkit_oldest_arch(Toolkit *toolkit);
bool toolkit_links_for(Toolkit *toolkit, Arch target);
// "CUDA 13.0 at /usr/local/cuda".
const char *toolkit_title(Toolkit *toolkit);
// Whether a folder holds libraries that are for linking only.
bool folder_is_stubs(const char *folder);
// Whether a folder holds some toolkit's runtime or stubs.
bool folder_is_toolkits(const char *folder);
// A warning if this nvcc is a symbolic link from outside its toolkit, or else NULL.
Message *nvcc_check_place(const char *nvcc);

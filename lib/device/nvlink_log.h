// What nvlink says, in the user's terms.
#pragma once

#include "input/cuda.h"

// A kernel is held to fewer registers than a function that it calls was compiled to use.
typedef struct {
  Name kernel, function;
  unsigned long limit, used;
} RegisterClash;

typedef VEC(RegisterClash) RegisterClashes;

// A kernel has more bytes of shared memory than it may.
typedef struct {
  Name kernel;
  unsigned long limit, used;
} SharedExcess;

typedef struct {
  Strings lines; // all but those below and the noise, with the user's file names
  DeviceReferences undefined;
  Names duplicates; // that two modules define
  RegisterClashes clashes;
  VEC(SharedExcess) excesses;
  Names unsized_stacks; // of these kernels
  bool skipped_module;  // for lack of code, which to nvlink is only a warning
  bool rejected_ir;     // as it does that of a later release
  bool outgrew_image;   // there are more constants than one image holds
  bool took_runtime;    // libcudadevrt is in the image
} NvlinkLog;

// The file in which nvlink gets module number `index`.
char *nvlink_input_name(size_t index);
// The same for one form of a module from clang.
char *nvlink_cubin_name(size_t index, Arch arch);
NvlinkLog nvlink_log_parse(const char *text, Modules modules);
// Adds what the nvlinks of another image have said.
void nvlink_log_append(NvlinkLog *log, NvlinkLog more);

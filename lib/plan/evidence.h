// Quick looks at a link's inputs and its output, with no symbol resolved.
#pragma once

#include "plan/plan.h"

// Whether a loose object holds GPU code or needs one of NVIDIA's names, or a CUDA library is
// missing.
bool evidence_in_inputs(const Sources *sources);
// The same for the output that the real linker wrote, and for its shared inputs.
bool evidence_in_output(const char *path, const Sources *sources);
// NVIDIA's names that the output expects from elsewhere.
Names output_open_names(const char *path);

// What an output shows of its GPU code. One that cannot be read shows nothing wrong.
typedef struct {
  ModuleIds ids;
  Modules absent;           // of the device link
  Names undefined, defined; // registration functions
  bool has_symbol_table;    // and it was read, since the ids left a doubt
  bool has_image;
} Output;

// `modules` and `image` are those of cudald's device link, if the output is to hold one.
Output output_read(const char *path, Modules modules, Bytes image);
// How the output and the plan disagree, or NULL.
Message *output_check(const Plan *plan, const Output *output);
// Whether it is a program that is certain to end before main.
bool output_cannot_start(const Plan *plan, const Output *output);

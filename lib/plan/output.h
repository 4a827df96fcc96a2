// What a linked output shows of its GPU code. One that cannot be read shows nothing wrong.
#pragma once

#include "format/gpu/offload.h"
#include "plan/plan.h"

typedef struct {
  Input *file; // NULL if it cannot be read
  ModuleIds ids;
  OffloadTable table;
  Modules absent; // of the device link
  Names undefined_registrars, defined_registrars;
  Names exported_registrars; // in rising order
  Names known_exports;       // all that it exports of the inputs' names, if it has a device link
  Names undefined_cuda;      // NVIDIA's names that it expects from elsewhere
  Names undefined_others;    // the same for the names of C++ and of other compilers' runtimes
  bool has_symbol_table;     // and it was read, since the ids did not settle the matter
  bool has_image;
} Output;

// `modules` and `image` are those of cudald's device link, if the output is to hold one.
Output output_read(const char *path, Modules modules, Bytes image);
// A name for each module that it holds and the plan does not, which would make a linker take that.
Names output_unforeseen(const Plan *plan, const Output *output);
// A kernel or device variable of the plan's modules that it exports, or NULL.
const char *output_exported_entity(const Plan *plan, const Output *output);
// The id of a module that nothing registers, or NULL. `is_repaired` says that the output is from
// the plan's line, which has cudald's own definitions.
const char *output_uncovered_module(const Plan *plan, const Output *output, bool is_repaired);
// Whether it is a program that is certain to end before main.
bool output_cannot_start(const Plan *plan, const Output *output);

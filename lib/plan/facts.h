// All that is known about a link. The first facts come from the line, and each run of a tool may
// add more. None is ever taken back, which is why the loop in link/loop.c comes to an end.
#pragma once

#include "base/table.h"
#include "input/cuda.h"
#include "resolve/resolve.h"

// What the output is. Only a final link shows all of the program's code.
typedef enum {
  GOAL_FINAL,       // a program or a shared library
  GOAL_DEVICE_LINK, // the object that nvcc -dlink would make
  GOAL_RELOCATABLE, // the object that ld -r would make, with a device link in it
} Goal;

typedef struct {
  Goal goal;
  bool hides_names; // the line asks that of a device link's object
  const Line *line; // as given
  Flavor flavor;
  bool needs_plan; // something shows CUDA, or the line has failed; the rest is unset until then
  bool is_probe;   // a configure script is asking whether the line links
  bool wants_static_libstdcxx;
  const char *default_run_path; // what the linker takes for a line with no -rpath, or NULL

  // From the compiler: the path of each file that it was asked for, or "" if it has none.
  Table compiler_files;

  // From nvlink.
  Inputs stale_prelinks;     // their modules now link to other code
  Release ir_needs;          // it could not read the LTO IR, which must be of this release or later
  Names device_wanted;       // what LTO IR calls, which cudald cannot read for itself
  bool outgrew_image;        // one image cannot hold the constants
  Modules unsplittable;      // their split link has failed,
  const char *split_failure; // in this way
  bool spares_have_failed;   // see repair/device/spares.c

  // From the real linker.
  bool was_rejected;    // the line as given has failed
  Names left_undefined; // or it has linked, and left these names of NVIDIA's undefined
  Names refused_names;  // sorted: the line asks to leave them undefined, and the linker will not
  Corrections corrections;
  Strings unfound;   // each -l that it did not find, where the model looked in a built-in folder
  Names passed_over; // the linker found no definition, where cudald's model of it did
  const char *exported_entity; // a kernel or device variable that its output exports, or NULL
  const char *copy_failure;    // why the link goes without its copies of the inputs, or NULL
} Facts;

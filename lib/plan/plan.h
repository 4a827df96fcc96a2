// The plan for one link: the repaired line, the device link that it needs, and the reasons. Making
// a plan reads files and changes none.
#pragma once

#include "base/message.h"
#include "input/cuda.h"
#include "load/loader.h"
#include "plan/settings.h"
#include "resolve/resolve.h"
#include "toolkit/library.h"

typedef struct {
  const Line *line;
  Flavor flavor;

  bool wants_static_libstdcxx;
  bool is_probe;                // a configure script is asking whether the line links
  const char *default_run_path; // what the linker takes for a line with no -rpath, or NULL
  // Asks the compiler where one of its own files is. Gives NULL if it has none.
  const char *(*find_compiler_file)(const char *name);

  // What only running a tool can show. The plan is made again when these grow.
  bool has_run_given;
  bool was_rejected;   // by the real linker, as it was given
  Names left_open;     // by the real linker, in an output that it accepted
  Names device_wanted; // by LTO IR, as nvlink reported
  Inputs stale_prelinks;
  Corrections corrections;
  Names passed_over; // the linker found no definition, where the model did
} Facts;

typedef struct {
  const char *action; // "add libcusparse"
  const char *symbol; // that caused it, or NULL
  const char *file;   // that caused it, or NULL
  const char *advice; // what to change in the build to do without it
} Repair;

// `missing` is defined as a jump to `target`.
typedef struct {
  Name missing, target;
} Bridge;

// An earlier device link that may hold old code.
typedef struct {
  Input *link;
  Modules modules;
  bool is_older; // than one of those
  LinkedCubins cubins;
} Prelink;

typedef struct {
  const Facts *facts;
  const Settings *settings;
  Line line;
  Resolution *resolution;
  Dependencies **dependencies; // of its shared libraries, once they have been asked for
  VEC(Repair) repairs;
  Messages messages; // about the repairs; an error means that they cannot be finished
  Messages remarks;  // about the link, repaired or not
  // The line as given is not sound. If it may be, the plan has no repairs.
  bool is_unsound;

  Catalog *catalog; // NULL until the toolkit is needed
  bool has_vetted_toolkit;
  bool is_ordered;

  Modules modules; // of cudald's own device link
  Archs targets;
  const char *keeps_kernels_for; // why nothing may be pruned, or NULL
  NameMap pulled;                // by wrapper: members that only device code needs
  bool has_open_modules, calls_device_runtime;
  Item *registration;

  const char *prelink_fault; // why the earlier device links are replaced, or NULL
  Inputs weakened; // objects of which the link takes a copy with its device link switched off
  VEC(Prelink) suspects;

  VEC(Bridge) bridges;
  Item *bridge;
} Plan;

Plan *plan_make(const Facts *facts, const Settings *settings);
// Makes errors of the warnings, if the strict setting is on.
void plan_apply_strict(const Plan *plan, Messages messages);
// The toolkit that the plan has or would choose, or NULL.
Toolkit *plan_find_toolkit(Plan *plan);
// libcudadevrt's module, or NULL.
Module *device_runtime_module(Catalog *catalog);
// The symbols that must be weak in the copy that the link takes of an object.
Names plan_weak_names(const Plan *plan, const Input *object);

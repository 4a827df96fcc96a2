// The plan for one link: the repaired line, the device link that it needs, and the reasons. It is
// made from the facts by reading files, and link/planner.c has the steps. Those change it through
// edit.h. All that comes after them gets a const Plan, and asks through query.h.
//
// Nothing is linked or written for a plan. Two things are not fixed when it is finished: `memo`
// fills up as questions are asked, and to learn a toolkit's release, nvlink --version is run.
#pragma once

#include "base/message.h"
#include "device/link.h"
#include "format/gpu/writer.h"
#include "load/loader.h"
#include "plan/facts.h"
#include "plan/settings.h"
#include "toolkit/api/statuses.h"
#include "toolkit/library.h"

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

// The entries that one fatbin loses.
typedef struct {
  uint64_t fatbin; // its offset in the object
  Splices removals;
} Cut;

typedef VEC(Cut) Cuts;

// A library that the output opens at the first call of one of these functions.
typedef struct {
  const char *soname;
  const Statuses *statuses;
  Names functions;
} LazyLibrary;

typedef VEC(LazyLibrary) LazyLibraries;

// An object or a member for which the link takes a copy, with less GPU code or compressed anew.
typedef struct {
  Input *input;
  Cuts cuts;
  bool is_stand_in; // the line has a copy of it anyway, so the file that holds it can stay
} Trim;

typedef VEC(Trim) Trims;

// The libraries that the shared inputs bring along, at any depth.
typedef struct {
  NameSet defined;
  Strings absent; // the DT_NEEDED names that could not be found
} Dependencies;

// Answers that are costly, and so are worked out on first use. NULL until then.
typedef struct {
  Catalog *catalog;
  Dependencies *dependencies;
  Inputs *indirect; // see `plan_indirect_libraries`
  Inputs *seekers;  // see host_uses.c
} Memo;

typedef struct {
  const Facts *facts;
  const Settings *settings;
  Memo *memo;
  Line line;
  Resolution *resolution; // NULL in the blank plan, which is to run the line as given
  // The line is certain to need repair. Where that cannot be told from the inputs, the plan has no
  // repairs, so the line runs as given and the real linker decides.
  bool is_unsound;
  VEC(Repair) repairs;
  Messages messages;         // an error means that the repairs cannot be finished
  Strings questions;         // files to ask the compiler for, after which the plan is made again
  Table dependent_libraries; // see dependent.h
  bool has_vetted_toolkit, is_ordered;
  bool awaits_install; // it has run paths that lead somewhere only once the output is installed

  bool has_uncovered_modules;
  DeviceRequest device;   // the repairs gather its modules; it has none if the link needs none
  DeviceLink device_link; // made from that, once the inputs are settled
  Inputs spares;          // the members that it takes only in case a later link needs them
  Item *registration;     // stands for its object

  const char *prelink_fault; // why the build's own device links are replaced, or NULL
  Inputs weakened;           // objects that are linked as copies in which such a link is weak

  VEC(Bridge) bridges;
  Item *bridge;

  // These are no repairs, and a sound line may have them.
  Trims trims;
  LazyLibraries lazy;
  Item *lazy_stubs; // stands for their object
} Plan;

Plan *plan_blank(const Facts *facts, const Settings *settings);
// Works out again what the linker will make of the plan's line.
void plan_resolve(Plan *plan);

// Whether the linker gets anything but the line as given.
bool plan_changes_line(const Plan *plan);
bool plan_involves_cuda(const Plan *plan);
bool plan_makes_program(const Plan *plan);
bool plan_is_static(const Plan *plan);
// Whether the output exports the names that its objects do not hide.
bool plan_exports_names(const Plan *plan);
// Whether the line's own objects include main.
bool plan_has_main(const Plan *plan);
// Whether an undefined name would fail the link.
bool plan_must_be_complete(const Plan *plan);
// Whether it is more than blank, is not for a probe, and has met no error.
bool plan_is_finished(const Plan *plan);
// Whether its warnings count as errors.
bool plan_is_strict(const Plan *plan);
// Whether nothing in its messages stops it.
bool plan_can_run(const Plan *plan);
// "add libm, for sqrt in a.o".
const char *repair_describe(const Repair *repair);

// One link, as the passes in link.c hand it on.
#pragma once

#include "device/choice.h"
#include "device/prelink.h"
#include "diagnose/diagnose.h"
#include "emit/emit.h"
#include "linker.h"

typedef enum {
  LINK_SOUND,
  LINK_REPAIRED,
  LINK_UNREPAIRED, // a repair could not be finished, and the line as given stands
  LINK_REFUSED,
  LINK_FAILED,
} Outcome;

typedef struct {
  Settings settings;
  Linker linker;
  Strings arguments; // as given, less the settings
  Strings response_files;
  Line line;
  Sources sources;
  const char *explain; // "text" or "json"; NULL if the link is to be made
  // Where the real linker writes. For --explain and for a stream, that is a temporary file.
  const char *output;
  struct stat old_output;

  Facts facts;
  Plan *plan; // NULL while nothing speaks of CUDA or of a failure
  bool has_run_given;
  Inputs compared_prelinks;
  DeviceResult device;
  Messages tool_messages; // of the plan's device link, and of a file that could not be written
  MadeFiles made_files;
  // Runs of the real linker, each NULL until there has been one.
  const Process *given, *repaired, *latest;

  Outcome outcome;
  Messages messages;
  const Process *shown; // the run whose messages and status the user gets, or NULL
} Link;

static inline bool link_has_repairs(const Link *link) {
  return link->plan && link->plan->repairs.count;
}

// planning.c
void link_plan(Link *link);
void link_device_code(Link *link);

// runs.c
void link_choose_output(Link *link);
// Has no effect if the latest run was of the same line, or one has failed.
void link_run_given(Link *link);
void link_run_repaired(Link *link);
// Links the planned line with undefined names allowed, and returns the temporary output.
const char *link_run_trial(Link *link);
// Copies a temporary output to the stream that the line names.
void link_deliver_output(const Link *link);

// learning.c: adds to the facts what the latest attempt shows. False if nothing is new.
bool link_learn(Link *link);

// verdict.c: sets the outcome, the messages and the run to show.
void link_judge(Link *link);

// report.c
void link_explain(const Link *link);
void link_record(const Link *link);

// evidence.c
bool evidence_in_inputs(const Sources *sources);
bool evidence_in_output(const char *path, const Sources *sources);

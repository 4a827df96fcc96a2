// One link, from the line that the linker was given to its verdict. loop.c is the place to start.
#pragma once

#include "base/process.h"
#include "emit/emit.h"
#include "plan/output.h"
#include "plan/query.h"

typedef struct {
  Strings command;  // collect2, or a linker
  const char *path; // of the linker that will run in the end; NULL if that is not known
  Flavor flavor;
  bool drops_choice; // -fuse-ld= is for collect2 alone
} Linker;

// A plan, and what the tools have made of it so far.
typedef struct {
  const Plan *plan;
  DeviceResult device;
  Packer packer;
  const Process *run; // of the real linker, or NULL
  Output output;      // of that run, if it has succeeded
} Attempt;

typedef struct {
  // Set by the caller.
  Goal goal;
  Settings settings;
  Linker linker;
  Strings compiler;  // the command to ask where its files are; empty if there is none
  Strings arguments; // as given, less the settings
  Strings response_files;
  Line line;
  bool is_dry_run;   // for --explain: none of the user's files is written
  bool is_retry;     // nvcc has refused the user's own line, so there is none to fall back on
  bool hides_names;  // see Facts
  bool keeps_spares; // even if they fail the link, since nvcc has yet to be tried

  Sources sources;
  const char *output; // where the real linker writes: for a dry run or a stream, a temporary file
  struct stat old_output;
  Facts facts;
  Attempt attempt;
  MadeFiles made_files;

  // What the tools have done, so that none does it twice.
  Inputs compared_prelinks;
  DeviceJobs device_jobs;
  DeviceResult device_result;
  unsigned levels_revealed; // of calls into archives, by nvlink's complaints
  Bytes survey;
  Process *given, *latest;   // runs of the real linker: of the line as given, and of any
  const Process *translated; // the last run that has been repeated in English,
  const char *english_log;   // and what it printed then
  bool has_extra_job;        // the latest runs beside cudald's own work, on a job from make
} Link;

typedef enum {
  LINK_SOUND,
  LINK_REPAIRED,
  LINK_UNREPAIRED, // a repair could not be finished, and the line as given stands
  LINK_REFUSED,    // by cudald
  LINK_FAILED,     // in the real linker
} Outcome;

typedef struct {
  Outcome outcome;
  const Plan *plan; // blank if the line as given has had the last word
  Messages messages;
  bool wants_modules;   // see Report
  const Process *shown; // the run whose messages and status the user gets, or NULL
} Verdict;

Verdict link_run(Link *link);
// standalone.c: the same for the other goals.
Verdict link_run_standalone(Link *link);
// Writes an object that leaves the whole device link to a final link through cudald.
Verdict link_defer(Link *link);
// Prints the messages, leaves or removes the output, and ends the process.
_Noreturn void link_finish(const Link *link, const Verdict *verdict);
// The whole command. A long one goes into a response file.
Strings linker_command(const Linker *linker, Strings arguments);

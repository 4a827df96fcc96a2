// Standing in for a compiler driver. role.c does so for any; clang and nvcc need more.
#pragma once

#include "driver/line.h"
#include "shim.h"
#include "toolkit/toolkit.h"

#define CLANG_NAMES "*clang* flang* icx icpx"

typedef struct {
  Strings command;
  Strings plain_command; // the same without cudald's hooks, for --explain
  Strings words;         // the user's arguments, with response files expanded
  DriverLine line;
  const Settings *settings;
  const char *nvcc;        // its path, or NULL if the driver is another
  bool refuses_warnings;   // of nvlink, as nvcc does under -Werror
  const char *objection;   // what nvcc has said, if it was asked about the options and refused them
  bool has_tried_own_link; // in place of nvcc's, under device-link=always
  Messages warnings;       // to follow the messages of its last run, if that succeeds
} Driver;

// Returns whether there were any options to add.
static inline bool driver_add(Driver *driver, Strings options) {
  vec_append(&driver->command, options);
  vec_append(&driver->plain_command, options);
  return options.count;
}

// run.c

typedef struct {
  const char *log; // what the driver printed, less its colours
  Reply reply;     // from the link, if it came to that
} Failure;

// A remedy returns true if it has changed the driver so that another run is worth it.
typedef bool Remedy(Driver *driver, const Failure *failure);
// `remedy` may be NULL. Missing headers are seen to anyway.
_Noreturn void driver_run(Driver *driver, Remedy *remedy);
// Runs it once, with its messages passed straight on.
_Noreturn void driver_become(const Driver *driver);

// headers.c: the options that give a failed compile the headers that it lacks, if any do.
bool headers_may_help(const Driver *driver);
Strings headers_options(const Driver *driver, const char *log, Messages *messages);

// toolkit.c: tells the link which toolkit the command compiles with, if the command shows that.
void driver_pass_toolkit_on(const Driver *driver, bool can_add_headers);
// If the link has given up over the headers, gives the command those of the link's toolkit.
bool driver_follow_link(Driver *driver, const Reply *reply);
// The toolkit that the command's link would take, or NULL.
Toolkit *driver_toolkit(const Driver *driver);

// `at` is the place in the command of clang's own name, and `words` are as in a Driver.
Strings clang_prepare(Strings command, size_t at, Strings words);

// nvcc.c
_Noreturn void nvcc_link(Driver *driver);
// Makes settings of the line's targets, and of what it hands to nvlink.
void nvcc_pass_choices_on(Driver *driver);
// Whether cudald's device link might succeed where nvcc has failed.
bool nvcc_may_be_mended(const Driver *driver, const Failure *failure);
// Under device-link=always. `causes` are lines that say why cudald's own has failed.
void nvcc_warn_of_fallback(Driver *driver, Strings causes);

// nvcc_faults.c: a remedy for any command of nvcc's. What it cannot mend, it may explain.
bool nvcc_mend_call(Driver *driver, const Failure *failure, Messages *messages);

// dlink.c: for a line that only makes a device link. The first makes cudald's. The second is for a
// line that names nvcc, whose own stays unless it fails or a setting says otherwise.
_Noreturn void dlink_make(Driver *driver);
_Noreturn void dlink_through_nvcc(Driver *driver);

// nvlink_flags.c
Strings nvcc_nvlink_flags(Driver *driver);

// If clang has called this process as its linker, the one that it would have called without cudald.
const char *clang_parents_linker(void);

// rewrite.c: the driver's command that would make `repaired`, given the one that made `given`.
Strings driver_line_rewrite(Strings command, const Line *given, const Line *repaired);

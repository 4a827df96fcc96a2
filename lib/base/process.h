// Child processes. Arguments go to exec as they are; no shell is involved.
#pragma once

#include "base/text.h"

#include <sys/types.h>

typedef enum {
  OUTPUT_READ,   // stdout and stderr are kept together, for cudald to read
  OUTPUT_HELD,   // they are kept so that `process_replay` can pass them on unchanged
  OUTPUT_SHARED, // the child has cudald's own, and its terminal
} OutputMode;

typedef struct {
  Strings argv;         // argv[0] is a path
  const char *folder;   // if set, the child's working and temporary folder
  const char *tunables; // if set, its GLIBC_TUNABLES, unless the user has set that
  OutputMode mode;
  bool is_in_english; // it runs in the C locale
  bool is_tool;       // it works for cudald, and is stopped if cudald ends first

  pid_t pid; // 0 unless it is running
  int out, err;
  int terminal;         // if not 0, what the child takes for a terminal and writes its stderr to
  int terminal_reader;  // the other end of that, or -1
  int status;           // as from wait
  bool was_interrupted; // a signal came for it while cudald stood by
} Process;

// Makes each later start print its command.
void process_trace(void);

// False, with errno set, if the system allows no further process or descriptor.
bool process_try_start(Process *process);
void process_start(Process *process);
// Waits up to `timeout_ms` for one of the running processes to end. Returns it, or NULL.
Process *process_wait_any(Process *processes, size_t count, int timeout_ms);
Process process_run(Strings argv, OutputMode mode);
// The same in two steps, between which cudald can do other work.
void process_begin(Process *process);
void process_finish(Process *process);
// Runs a command as if cudald had become it: a signal that is sent to cudald goes to the command.
Process process_stand_by(Strings argv, OutputMode mode);
// Execs. If there are temporary files to remove, runs the command and then ends as it did.
_Noreturn void process_become(Strings argv);

// All that an ended process printed.
char *process_output(const Process *process);
// Passes on what it printed. `edit`, unless it is NULL, may change each stream that is text.
// Returns false, with errno set, if its standard output could not be written.
typedef const char *TextEdit(const char *text, const void *context);
bool process_replay(const Process *process, TextEdit *edit, const void *context);
// "exited with status 2", "was ended by signal 11 (Segmentation fault)".
char *process_ending(const Process *process);
// What a command prints, less the last line break, or NULL if it fails.
char *process_ask(Strings argv);

// How many more descriptors this process could open, up to `wanted`.
size_t process_spare_descriptors(size_t wanted);

// The parent of any process, or 0.
long process_parent(long pid);
// Whether any process or thread is running, or waiting only for a core.
bool process_is_busy(long pid);
// What /proc lists of any process under `name`, which is "cmdline" or "environ".
Strings process_list(long pid, const char *name);
// The file that any process runs.
const char *process_program(long pid);

// What must not outlive cudald: child processes, temporary files and an unfinished output. All are
// dealt with on exit and on any signal that ends the process.
#pragma once

#include <signal.h>
#include <stdbool.h>

// A path in this process's private temporary folder, which is made on first use.
char *cleanup_temporary(const char *name);
// A fresh, empty folder inside the private one.
char *cleanup_temporary_folder(void);

bool cleanup_has_temporaries(void);

// Removes `path` in the end if it is a regular file then. NULL withdraws the request.
void cleanup_output(const char *path);
void cleanup_draft(const char *path);

// Stops a child and what that has started, unless `children_forget` has been told of its end.
void cleanup_child(pid_t child);

// One more step, which must be safe in a signal handler.
void cleanup_also(void (*step)(void));

// Keeps signals out while something is made and then put on one of the lists above.
sigset_t cleanup_hold_signals(void);
void cleanup_release_signals(sigset_t before);

// For a child between fork and exec, to which none of this belongs.
void cleanup_disown(void);

// Cleans up and ends as a child did, given its wait status.
_Noreturn void cleanup_exit_like(int status);

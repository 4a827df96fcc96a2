// The tools that cudald has started, and whatever they start in turn. None may outlive it: a linker
// that went on running could write the output after cudald had removed that.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

// To be called before a child that is to be watched is started.
void children_prepare(void);
// Signals must be held during these two.
void children_watch(pid_t child);
void children_forget(pid_t child, bool was_killed);
// For a process that is about to become another program.
void children_disown(void);
// Ends them all, and waits for that. It is safe in a signal handler.
void children_stop(void);

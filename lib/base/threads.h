// The threads of another process, and the cores that they may run on.
#pragma once

#include <stddef.h>
#include <sys/types.h>

// How many cores this process may use.
size_t cores_available(void);

typedef struct {
  size_t all, busy; // a busy one is running, or waiting only for a core
} ThreadCount;

ThreadCount threads_count(pid_t process);
// Holds a process to `cores` of this one's cores, from the one with the number `first` on.
void threads_confine(pid_t process, size_t first, size_t cores);

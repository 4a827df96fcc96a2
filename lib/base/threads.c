#include "base/threads.h"

#include "base/process.h"

#include <dirent.h>
#include <sched.h>
#include <stdio.h>

typedef VEC(pid_t) Threads;

size_t cores_available(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

static Threads list_threads(pid_t process) {
  Threads threads = {0};
  char *path = format("/proc/%ld/task", (long)process);
  DIR *folder = opendir(path);
  free(path);
  if (!folder)
    return threads;
  for (const struct dirent *entry; (entry = readdir(folder));)
    if (entry->d_name[0] != '.')
      vec_push(&threads, (pid_t)strtol(entry->d_name, NULL, 10));
  closedir(folder);
  return threads;
}

ThreadCount threads_count(pid_t process) {
  Threads threads = list_threads(process);
  ThreadCount count = {.all = threads.count};
  FOR_EACH (thread, threads)
    count.busy += process_is_busy(thread);
  free(threads.at);
  return count;
}

void threads_confine(pid_t process, size_t first, size_t cores) {
  cpu_set_t own, chosen;
  if (sched_getaffinity(0, sizeof own, &own) != 0)
    return;
  CPU_ZERO(&chosen);
  for (size_t i = 0; i < CPU_SETSIZE && cores; i++) {
    size_t core = (first + i) % CPU_SETSIZE;
    if (CPU_ISSET(core, &own)) {
      CPU_SET(core, &chosen);
      cores--;
    }
  }
  Threads threads = list_threads(process);
  FOR_EACH (thread, threads)
    sched_setaffinity(thread, sizeof chosen, &chosen);
  free(threads.at);
}

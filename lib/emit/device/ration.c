// Much of such a link runs on one thread. So jobs are held only while there is work for them, and
// a tool with one thread is left for the kernel to place.
#include "emit/device/ration.h"

#include "base/jobserver.h"
#include "base/threads.h"

#include <sched.h>
#include <sys/param.h>

bool ration_is_needed(const Ration *ration) {
  return ration->jobs < cores_available() || jobserver_is_present();
}

static void hold_jobs(Ration *ration, size_t extra) {
  while (ration->extra < extra && jobserver_take())
    ration->extra++;
  for (; ration->extra > extra; ration->extra--)
    jobserver_give_back();
}

void ration_give_back(Ration *ration) {
  hold_jobs(ration, 0);
}

void ration_adjust(Ration *ration, const Process *processes, size_t count) {
  VEC(pid_t) running = {0};
  ThreadCount threads = {0};
  for (size_t i = 0; i < count; i++) {
    if (!processes[i].pid)
      continue;
    ThreadCount own = threads_count(processes[i].pid);
    threads.all += own.all;
    threads.busy += own.busy;
    vec_push(&running, processes[i].pid);
  }
  size_t wanted = MIN(threads.busy, MIN(ration->jobs, cores_available()));
  hold_jobs(ration, wanted > running.count ? wanted - running.count : 0);

  size_t cores = running.count + ration->extra;
  bool confines = threads.all > cores;
  // Other links may be doing the same, and the kernel has put each on a core that had room.
  if (confines && !ration->confines)
    ration->first_core = (size_t)sched_getcpu();
  if (confines || ration->confines)
    FOR_EACH (pid, running)
      threads_confine(pid, ration->first_core, confines ? cores : cores_available());
  ration->confines = confines;
  free(running.at);
}

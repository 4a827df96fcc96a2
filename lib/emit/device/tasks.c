#include "emit/device/tasks.h"

#include "base/jobserver.h"
#include "base/message.h"
#include "base/process.h"
#include "emit/device/ration.h"

#include <sys/param.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { TOKEN_POLL_MS = 10, IDLE_POLL_MS = 500, PATIENCE_SECONDS = 3 };
// Each running tool holds one of cudald's file descriptors. Some stay free, to clean up with.
enum { MOST_AT_ONCE = 100, KEPT_DESCRIPTORS = 8 };

typedef struct {
  size_t size;
  size_t running, most_running;
  Process processes[MOST_AT_ONCE];
  Task *tasks[MOST_AT_ONCE];
} Slots;

static int by_effort(const void *a, const void *b) {
  const Task *first = *(Task *const *)a, *second = *(Task *const *)b;
  if (first->effort != second->effort)
    return first->effort < second->effort ? -1 : 1;
  return (first > second) - (first < second);
}

// These tools live briefly, and spend much of that time on page faults as their heap grows. So it
// grows in large steps, on huge pages. Where pages are larger, as on Grace, a huge one has 512 MB.
#define GROWS_QUICKLY "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216"
// nvlink takes and frees a block of 1 MiB again and again, which malloc would map anew each time.
// The threads of LTO gain nothing by keeping those, and would take half as much memory again.
#define KEEPS_BLOCKS "glibc.malloc.mmap_threshold=2097152"

static const char *heap_tunables(const Task *task) {
  if (getpagesize() != 4096)
    return NULL;
  return task->has_threads ? GROWS_QUICKLY : GROWS_QUICKLY ":" KEEPS_BLOCKS;
}

static Slots make_slots(size_t wanted) {
  wanted = MIN(wanted, MOST_AT_ONCE);
  size_t spare = wanted > 1 ? process_spare_descriptors(wanted + KEPT_DESCRIPTORS) : 0;
  size_t size = spare > KEPT_DESCRIPTORS ? spare - KEPT_DESCRIPTORS : 1;
  return (Slots){.size = size, .most_running = size};
}

// Where the system allows no further process, the task waits. From then on half as many run, since
// a tool may need processes of its own.
static bool start(Slots *slots, Task *task) {
  size_t at = 0;
  while (slots->processes[at].pid)
    at++;
  Process *process = &slots->processes[at];
  slots->tasks[at] = task;
  *process = (Process){task->argv, task->folder, heap_tunables(task), OUTPUT_READ, .is_tool = true};
  if (!slots->running) {
    process_start(process);
  } else if (!process_try_start(process)) {
    jobserver_give_back();
    slots->most_running = MAX(slots->running / 2, 1);
    return false;
  }
  slots->running++;
  return true;
}

static void tell_progress(const Slots *slots, const char *activity, size_t done, size_t count) {
  Strings titles = {0};
  for (size_t i = 0; i < slots->size; i++)
    if (slots->processes[i].pid)
      strings_add_once(&titles, slots->tasks[i]->title);
  note("%s for %s (%zu of %s done)", activity, strings_summary(titles), done,
       text_count(count, "step"));
}

typedef VEC(Task *) Queue;

static bool is_ready(Tasks tasks, const Task *task) {
  Tasks needed = {tasks.at + task->first_needed, task->needed, 0};
  return ALL(each, needed, each->output && !each->failure);
}

// The place in the queue of the task to start next, or NULL if none is ready.
static Task **find_next(Tasks tasks, Queue waiting) {
  for (size_t i = waiting.count; i-- > 0;)
    if (is_ready(tasks, waiting.at[i]))
      return &waiting.at[i];
  return NULL;
}

static void take_out(Queue *waiting, Task **place) {
  waiting->count--;
  memmove(place, place + 1, (size_t)(waiting->at + waiting->count - place) * sizeof(Task *));
}

static Task *finish(Slots *slots, const Process *ended) {
  jobserver_give_back();
  Task *task = slots->tasks[ended - slots->processes];
  task->output = process_output(ended);
  close(ended->err);
  task->failure = ended->status ? process_ending(ended) : NULL;
  task->was_killed = WIFSIGNALED(ended->status);
  slots->running--;
  return task;
}

bool tasks_run(Tasks tasks, size_t jobs, const char *activity) {
  Queue waiting = MAP(Queue, task, tasks, task);
  vec_sort(waiting, by_effort);
  Slots slots = make_slots(MIN(jobs, tasks.count));
  Ration ration = {.jobs = jobs};
  bool rations = ANY(task, tasks, task->has_threads) && ration_is_needed(&ration);
  size_t done = 0, told = SIZE_MAX;
  for (time_t quiet_since = time(NULL);;) {
    Task **next = slots.running < slots.most_running ? find_next(tasks, waiting) : NULL;
    if (next && (!slots.running || jobserver_take())) {
      if (start(&slots, *next))
        take_out(&waiting, next);
      continue;
    }
    if (!slots.running)
      break;
    const Process *ended = process_wait_any(slots.processes, slots.size,
                                            next || rations ? TOKEN_POLL_MS : IDLE_POLL_MS);
    if (ended) {
      ration_give_back(&ration);
      const Task *task = finish(&slots, ended);
      if (task->was_killed || (task->failure && !task->may_fail))
        waiting.count = 0;
      done++;
    } else if (rations) {
      ration_adjust(&ration, slots.processes, slots.size);
    }
    if (slots.running && told != done && time(NULL) - quiet_since >= PATIENCE_SECONDS &&
        isatty(STDERR_FILENO)) {
      tell_progress(&slots, activity, told = done, tasks.count);
      quiet_since = time(NULL);
    }
  }
  free(waiting.at);
  return !ANY(task, tasks, task->failure);
}

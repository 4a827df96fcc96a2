#include "base/parallel.h"

#include "base/cleanup.h"
#include "base/jobserver.h"
#include "base/process.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/param.h>

enum { MOST_THREADS = 256, MOST_LIGHT_THREADS = 8, BYTES_PER_LIGHT_THREAD = 8 << 20 };

typedef struct {
  Work work;
  atomic_size_t taken;
  size_t finished;
  pthread_mutex_t lock;
  pthread_cond_t has_finished;
} Team;

static void finish_in_turn(Team *team, size_t piece) {
  pthread_mutex_lock(&team->lock);
  while (team->finished != piece)
    pthread_cond_wait(&team->has_finished, &team->lock);
  team->work.finish(team->work.context, team->finished++);
  pthread_cond_broadcast(&team->has_finished);
  pthread_mutex_unlock(&team->lock);
}

static void *take_pieces(void *argument) {
  Team *team = argument;
  for (size_t piece; (piece = team->taken++) < team->work.count;) {
    team->work.prepare(team->work.context, piece);
    if (team->work.finish)
      finish_in_turn(team, piece);
  }
  return NULL;
}

// Signals go to the first thread, which cleans up. An input that shrinks raises SIGBUS in whichever
// thread is reading it.
static bool start_helper(pthread_t *helper, Team *team) {
  sigset_t held, before;
  sigfillset(&held);
  sigdelset(&held, SIGBUS);
  sigprocmask(SIG_BLOCK, &held, &before);
  bool has_started = pthread_create(helper, NULL, take_pieces, team) == 0;
  cleanup_release_signals(before);
  if (!has_started)
    jobserver_give_back();
  return has_started;
}

void parallel_run(Work work, size_t jobs) {
  Team team = {work, .lock = PTHREAD_MUTEX_INITIALIZER, .has_finished = PTHREAD_COND_INITIALIZER};
  pthread_t helpers[MOST_THREADS - 1];
  size_t worth =
      work.is_heavy ? MOST_THREADS : MIN(MOST_LIGHT_THREADS, work.bytes / BYTES_PER_LIGHT_THREAD);
  size_t threads = 1, most = MIN(MIN(jobs, worth), work.count);
  // Each thread has one file open at a time.
  if (most > 1)
    most = process_spare_descriptors(most);
  while (threads < most && jobserver_take() && start_helper(&helpers[threads - 1], &team))
    threads++;
  take_pieces(&team);
  for (size_t i = 1; i < threads; i++) {
    pthread_join(helpers[i - 1], NULL);
    jobserver_give_back();
  }
}

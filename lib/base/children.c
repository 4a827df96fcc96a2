// The tools stay in cudald's own process group, so that Ctrl-C, Ctrl-Z, a kill of the whole job and
// a question on the terminal all work as they do without cudald.
//
// A signal that reaches cudald alone is passed on, but a compiler driver that gets one leaves its
// own children running. So cudald asks Linux to make it the parent of any such orphan (a
// "subreaper"), and ends one generation after another.
#include "base/children.h"

#include "base/text.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GRACE_MS = 500, POLL_MS = 5, MOST_LISTED = 512 };

typedef struct {
  pid_t at[MOST_LISTED];
  size_t count;
} Listing;

static VEC(pid_t) watched;
static bool may_have_orphans;
static const char *listing_path;
// A shell may start a helper, as for 2> >(tee log), in the process that then becomes cudald.
static Listing inherited;

static void list_children(Listing *listing) {
  char text[4096];
  int descriptor = open(listing_path, O_RDONLY | O_CLOEXEC);
  ssize_t size = descriptor < 0 ? 0 : read(descriptor, text, sizeof text);
  if (descriptor >= 0)
    close(descriptor);
  listing->count = 0;
  pid_t number = 0;
  for (ssize_t i = 0; i < size && listing->count < MOST_LISTED; i++) {
    if (text[i] == ' ') {
      listing->at[listing->count++] = number;
      number = 0;
    } else {
      number = 10 * number + (text[i] - '0');
    }
  }
}

void children_prepare(void) {
  if (listing_path)
    return;
  listing_path = format("/proc/self/task/%d/children", getpid());
  list_children(&inherited);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void children_watch(pid_t child) {
  vec_push(&watched, child);
}

void children_forget(pid_t child, bool was_killed) {
  for (size_t i = 0; i < watched.count; i++) {
    if (watched.at[i] == child) {
      watched.at[i] = watched.at[--watched.count];
      may_have_orphans |= was_killed;
    }
  }
}

void children_disown(void) {
  watched.count = 0;
  may_have_orphans = false;
  prctl(PR_SET_CHILD_SUBREAPER, 0);
}

static bool is_inherited(pid_t child) {
  for (size_t i = 0; i < inherited.count; i++)
    if (inherited.at[i] == child)
      return true;
  return false;
}

// Returns false if it was no child any more.
static bool end_child(pid_t child, int signal_number) {
  pid_t ended = waitpid(child, NULL, WNOHANG);
  if (ended == 0)
    kill(child, signal_number);
  return ended >= 0;
}

// Returns whether there were any. Not every kernel lists them, so the watched ones are tried too.
static bool end_generation(int signal_number) {
  Listing listing;
  list_children(&listing);
  bool has_any = false;
  for (size_t i = 0; i < listing.count; i++)
    if (!is_inherited(listing.at[i]) && !vec_contains(watched, listing.at[i]))
      has_any |= end_child(listing.at[i], signal_number);
  FOR_EACH (child, watched)
    has_any |= end_child(child, signal_number);
  return has_any;
}

void children_stop(void) {
  if (!watched.count && !may_have_orphans)
    return;
  for (int waited = 0; end_generation(waited < GRACE_MS ? SIGTERM : SIGKILL); waited += POLL_MS)
    poll(NULL, 0, POLL_MS);
  children_disown();
}

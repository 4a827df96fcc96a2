#include "base/jobserver.h"

#include "base/cleanup.h"
#include "base/file.h"
#include "base/process.h"

#include <fcntl.h>
#include <unistd.h>

enum { NO_SERVER = -2, UNREACHABLE = -1 };

static int server = NO_SERVER;
static VEC(char) tokens;

static int open_pipe(const char *path) {
  return file_is_pipe(path) ? open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC) : UNREACHABLE;
}

static void give_all_back(void) {
  while (tokens.count)
    jobserver_give_back();
}

// What MAKEFLAGS says of the server.
typedef struct {
  const char *address; // "fifo:PATH", or the numbers of two descriptors, as in "3,4"; or NULL
  const char *jobs;    // "-j8", or ""
} Announcement;

static Announcement read_flags(const char *makeflags) {
  Announcement announcement = {NULL, ""};
  FOR_EACH (flag, text_words(makeflags)) {
    if (text_matches(flag, "--jobserver-auth=* --jobserver-fds=*"))
      announcement.address = strchr(flag, '=') + 1;
    else if (text_starts(flag, "-j"))
      announcement.jobs = flag;
  }
  return announcement;
}

static Announcement announced_to(long pid) {
  const char *entry = FIND(each, process_list(pid, "environ"), text_starts(each, "MAKEFLAGS="));
  return read_flags(entry ? strchr(entry, '=') + 1 : NULL);
}

static bool is_same(Announcement a, Announcement b) {
  return a.address && b.address && text_equal(a.address, b.address) && text_equal(a.jobs, b.jobs);
}

// make closes the two descriptors for a recipe that is not marked recursive, and any process since
// may have given their numbers to a pipe of its own. So the pipe is taken from the process that has
// made the announcement: the nearest ancestor that did not get it from its own parent.
static int open_announced(long pid, Announcement announcement) {
  while (pid > 0 && is_same(announced_to(pid), announcement))
    pid = process_parent(pid);
  char *comma;
  long reader = strtol(announcement.address, &comma, 10);
  long writer = *comma == ',' ? strtol(comma + 1, NULL, 10) : -1;
  const char *path = format("/proc/%ld/fd/%ld", pid, reader);
  return path_same(path, format("/proc/%ld/fd/%ld", pid, writer)) ? open_pipe(path) : UNREACHABLE;
}

static void join_server(void) {
  long pid = getpid();
  Announcement announcement = read_flags(getenv("MAKEFLAGS"));
  // gcc takes the address out of MAKEFLAGS when it finds the descriptors closed.
  bool is_parallel = *announcement.jobs;
  while (!announcement.address && is_parallel && (pid = process_parent(pid)) > 0)
    announcement = announced_to(pid);
  if (!announcement.address)
    return;
  const char *fifo = text_after(announcement.address, "fifo:");
  server = fifo ? open_pipe(fifo) : open_announced(pid, announcement);
  cleanup_also(give_all_back);
}

bool jobserver_is_present(void) {
  if (server == NO_SERVER)
    join_server();
  return server != NO_SERVER;
}

bool jobserver_take(void) {
  if (!jobserver_is_present())
    return true;
  if (server == UNREACHABLE)
    return false;
  sigset_t before = cleanup_hold_signals();
  char token;
  bool taken = read(server, &token, 1) == 1;
  if (taken)
    vec_push(&tokens, token);
  cleanup_release_signals(before);
  return taken;
}

void jobserver_give_back(void) {
  sigset_t before = cleanup_hold_signals();
  if (tokens.count && write(server, &tokens.at[--tokens.count], 1) != 1)
    tokens.count = 0;
  cleanup_release_signals(before);
}

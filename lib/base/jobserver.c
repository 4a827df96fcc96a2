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

// make closes the two descriptors for a recipe that is not marked recursive, and the numbers may
// since mean something else. The nearest ancestor in which both are one pipe is make itself.
static int open_inherited(const char *numbers) {
  char *comma;
  long reader = strtol(numbers, &comma, 10);
  long writer = *comma == ',' ? strtol(comma + 1, NULL, 10) : -1;
  for (long pid = getpid(); pid > 0; pid = process_parent(pid)) {
    const char *path = format("/proc/%ld/fd/%ld", pid, reader);
    int descriptor =
        path_same(path, format("/proc/%ld/fd/%ld", pid, writer)) ? open_pipe(path) : -1;
    if (descriptor >= 0)
      return descriptor;
  }
  return UNREACHABLE;
}

static void give_all_back(void) {
  while (tokens.count)
    jobserver_give_back();
}

static const char *address_in(const char *makeflags) {
  const char *address = NULL;
  FOR_EACH (flag, text_words(makeflags))
    if (text_matches(flag, "--jobserver-auth=* --jobserver-fds=*"))
      address = strchr(flag, '=') + 1;
  return address;
}

static const char *address_at_start(long pid) {
  const char *address = NULL;
  FOR_EACH (entry, process_list(pid, "environ"))
    address = address ? address : address_in(text_after(entry, "MAKEFLAGS="));
  return address;
}

static void join_server(void) {
  // gcc takes the address out of MAKEFLAGS when it finds the descriptors closed.
  const char *makeflags = getenv("MAKEFLAGS"), *address = address_in(makeflags);
  for (long pid = getppid(); !address && makeflags && strstr(makeflags, "-j") && pid > 0;
       pid = process_parent(pid))
    address = address_at_start(pid);
  if (!address)
    return;
  const char *fifo = text_after(address, "fifo:");
  server = fifo ? open_pipe(fifo) : open_inherited(address);
  cleanup_also(give_all_back);
}

bool jobserver_take(void) {
  if (server == NO_SERVER)
    join_server();
  if (server < 0)
    return server == NO_SERVER;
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

#include "base/pipe.h"

#include "base/file.h"
#include "base/message.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_MEGABYTES = 1024 };

int path_descriptor(const char *path) {
  if (text_starts(path, "/dev/std"))
    return text_starts(path, "/dev/stdin") ? 0 : text_starts(path, "/dev/stdout") ? 1 : 2;
  return text_matches(path, "/dev/fd/[0-9]* /proc/self/fd/[0-9]*")
             ? (int)strtol(strstr(path, "/fd/") + strlen("/fd/"), NULL, 10)
             : -1;
}

static int drain(int pipe, const char *name) {
  int copy = memfd_create("input", 0);
  size_t total = 0;
  for (ssize_t size; (size = splice(pipe, NULL, copy, NULL, 1 << 20, 0)) != 0;) {
    if (size < 0)
      fatal("cannot read %s: %s", name, strerror(errno));
    if ((total += (size_t)size) > (size_t)LARGEST_MEGABYTES << 20)
      fatal("%s is past the limit of %d MiB for a pipe", name, LARGEST_MEGABYTES);
  }
  lseek(copy, 0, SEEK_SET);
  return copy;
}

void pipe_hold_mentioned(const char *word) {
  for (const char *path = word; (path = strchr(path, '/')); path++) {
    int descriptor = path_descriptor(path);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0 || !S_ISFIFO(status.st_mode) ||
        (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY)
      continue;
    int copy = drain(descriptor, word);
    dup2(copy, descriptor);
    close(copy);
  }
}

const char *pipe_hold(const char *path) {
  pipe_hold_mentioned(path);
  if (!file_is_pipe(path))
    return path;
  int pipe = open(path, O_RDONLY | O_CLOEXEC), copy = drain(pipe, path);
  close(pipe);
  return format("/proc/%d/fd/%d", getpid(), copy);
}

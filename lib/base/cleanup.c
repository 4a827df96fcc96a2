// All that `clean_up` reaches runs in a signal handler, so it uses system calls alone.
#include "base/cleanup.h"

#include "base/children.h"
#include "base/file.h"
#include "base/message.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE, SIGALRM,
                                    SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ, SIGBUS};

static const char *volatile folder, *volatile output, *volatile draft;
static void (*last_step)(void);

static void remove_tree(int parent, const char *name) {
  if (unlinkat(parent, name, 0) == 0)
    return;
  int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  _Alignas(struct dirent64) char entries[4096];
  for (ssize_t size; (size = syscall(SYS_getdents64, descriptor, entries, sizeof entries)) > 0;) {
    for (ssize_t at = 0; at < size;) {
      const struct dirent64 *entry = (const void *)(entries + at);
      if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
        remove_tree(descriptor, entry->d_name);
      at += entry->d_reclen;
    }
  }
  close(descriptor);
  unlinkat(parent, name, AT_REMOVEDIR);
}

static void remove_if_regular(const char *path) {
  struct stat status;
  if (path && lstat(path, &status) == 0 && S_ISREG(status.st_mode))
    unlink(path);
}

static void clean_up(void) {
  sigset_t before = cleanup_hold_signals();
  children_stop();
  if (last_step)
    last_step();
  remove_if_regular(output);
  remove_if_regular(draft);
  if (folder)
    remove_tree(AT_FDCWD, folder);
  folder = output = draft = NULL;
  cleanup_release_signals(before);
}

static void end_by_signal(int number) {
  clean_up();
  signal(number, SIG_DFL);
  raise(number);
}

static void install(void) {
  static bool installed;
  if (installed)
    return;
  installed = true;
  atexit(clean_up);
  for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
    struct sigaction action = {.sa_handler = end_by_signal}, inherited;
    sigfillset(&action.sa_mask);
    if (sigaction(fatal_signals[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
      sigaction(fatal_signals[i], &action, NULL);
  }
}

sigset_t cleanup_hold_signals(void) {
  sigset_t all, before;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  return before;
}

void cleanup_release_signals(sigset_t before) {
  sigprocmask(SIG_SETMASK, &before, NULL);
}

char *cleanup_temporary(const char *name) {
  if (!folder) {
    install();
    const char *parent = text_from_environment("TMPDIR");
    parent = path_absolute(parent ? parent : P_tmpdir);
    sigset_t before = cleanup_hold_signals();
    folder = mkdtemp(path_join(parent, "cudald-XXXXXX"));
    cleanup_release_signals(before);
    if (!folder) {
      Message *message = message_add(NULL, ERROR, "cannot make a temporary folder in %s: %s",
                                     parent, strerror(errno));
      message_line(message, "fix: set TMPDIR to a folder that can be written");
      message_exit(message);
    }
  }
  return path_join(folder, name);
}

char *cleanup_temporary_folder(void) {
  static unsigned count;
  char *path = cleanup_temporary(format("%u", count++));
  file_make_folder(path);
  return path;
}

bool cleanup_has_temporaries(void) {
  return folder != NULL;
}

void cleanup_output(const char *path) {
  install();
  output = path;
}

void cleanup_draft(const char *path) {
  install();
  draft = path;
}

void cleanup_child(pid_t child) {
  install();
  children_watch(child);
}

void cleanup_also(void (*step)(void)) {
  install();
  last_step = step;
}

void cleanup_disown(void) {
  folder = output = draft = NULL;
  children_disown();
  last_step = NULL;
}

void cleanup_exit_like(int status) {
  if (WIFSIGNALED(status))
    end_by_signal(WTERMSIG(status));
  exit(WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE);
}

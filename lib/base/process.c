#include "base/process.h"

#include "base/cleanup.h"
#include "base/file.h"
#include "base/message.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANNOT_RUN = 127, TERMINAL_POLL_MS = 5 };

static bool tracing;

void process_trace(void) {
  tracing = true;
}

static void trace(Strings argv) {
  if (tracing)
    note("running %s", strings_command(argv));
}

// Output goes to memory and not to a pipe: mold leaves a child behind to tidy up, and the end of
// a pipe would come only after that.
static int open_memory_file(void) {
  int first = memfd_create("output", MFD_CLOEXEC);
  int descriptor = fcntl(first, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (descriptor < 0)
    fatal("cannot hold a tool's messages: %s", strerror(errno));
  close(first);
  fcntl(descriptor, F_SETFL, O_APPEND);
  return descriptor;
}

static _Noreturn void exec_or_complain(Strings argv) {
  execvp(argv.at[0], strings_argv(argv));
  message_print(message_add(NULL, ERROR, "cannot run %s: %s", argv.at[0], strerror(errno)));
  _exit(CANNOT_RUN);
}

static _Noreturn void become_child(const Process *process, sigset_t mask) {
  if (process->mode != OUTPUT_SHARED) {
    setpgid(0, 0);
    int err = process->terminal ? process->terminal : process->err;
    dup2(process->out == process->err ? err : process->out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
  }
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  cleanup_disown();
  cleanup_release_signals(mask);
  if (process->folder && (chdir(process->folder) != 0 || setenv("TMPDIR", ".", 1) != 0))
    _exit(CANNOT_RUN);
  if (process->tunables)
    setenv("GLIBC_TUNABLES", process->tunables, 0);
  exec_or_complain(process->argv);
}

void process_start(Process *process) {
  trace(process->argv);
  if (process->mode != OUTPUT_SHARED) {
    bool together = process->mode == OUTPUT_READ || path_same("/dev/stdout", "/dev/stderr");
    process->err = open_memory_file();
    process->out = together ? process->err : open_memory_file();
  }
  fflush(stdout);
  signal(SIGCHLD, SIG_DFL);
  sigset_t before = cleanup_hold_signals();
  process->pid = fork();
  if (process->pid == 0)
    become_child(process, before);
  if (process->pid > 0 && process->mode != OUTPUT_SHARED) {
    setpgid(process->pid, process->pid);
    cleanup_watch(process->pid);
  }
  cleanup_release_signals(before);
  if (process->pid < 0)
    fatal("cannot start %s: %s", process->argv.at[0], strerror(errno));
}

static bool reap(Process *process, int options) {
  if (!process->pid || waitpid(process->pid, &process->status, options) != process->pid)
    return false;
  // A tool that was killed may have left helpers, so its group stays watched.
  if (!WIFSIGNALED(process->status))
    cleanup_unwatch(process->pid);
  process->pid = 0;
  return true;
}

Process *process_wait_any(Process *processes, size_t count, int timeout_ms) {
  sigset_t child, before;
  sigemptyset(&child);
  sigaddset(&child, SIGCHLD);
  sigprocmask(SIG_BLOCK, &child, &before);
  struct timespec timeout = {timeout_ms / 1000, timeout_ms % 1000 * 1000000L};
  Process *ended = NULL;
  do {
    for (size_t i = 0; i < count && !ended; i++)
      if (reap(&processes[i], WNOHANG))
        ended = &processes[i];
  } while (!ended && sigtimedwait(&child, NULL, &timeout) == SIGCHLD);
  sigprocmask(SIG_SETMASK, &before, NULL);
  return ended;
}

// Tools colour their messages only on a terminal, so they get one that passes each byte on as it
// is. Returns the end to read from, or -1.
static int open_terminal(Process *process) {
  struct termios raw = {0};
  struct winsize size = {0};
  int reader;
  cfmakeraw(&raw);
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  if (openpty(&reader, &process->terminal, NULL, &raw, &size) != 0)
    return -1;
  fcntl(reader, F_SETFD, FD_CLOEXEC);
  fcntl(process->terminal, F_SETFD, FD_CLOEXEC);
  return reader;
}

// This ends with the process, even if a child of its own still has the terminal.
static void copy_from_terminal(Process *process, int reader) {
  close(process->terminal);
  for (;;) {
    char buffer[4096];
    bool had_ended = !process->pid;
    if (poll(&(struct pollfd){reader, POLLIN, 0}, 1, had_ended ? 0 : TERMINAL_POLL_MS) > 0) {
      ssize_t size = read(reader, buffer, sizeof buffer);
      if (size <= 0 || write(process->err, buffer, (size_t)size) != size)
        break;
    } else if (had_ended) {
      break;
    }
    reap(process, WNOHANG);
  }
  close(reader);
}

Process process_run(Strings argv, OutputMode mode) {
  Process process = {.argv = argv, .mode = mode};
  int reader = mode == OUTPUT_HELD && isatty(STDERR_FILENO) ? open_terminal(&process) : -1;
  process_start(&process);
  if (reader >= 0)
    copy_from_terminal(&process, reader);
  while (process.pid && !reap(&process, 0))
    if (errno != EINTR)
      fatal("cannot wait for %s: %s", argv.at[0], strerror(errno));
  return process;
}

// The terminal's own signals, such as that of Ctrl-C, reach the command without help.
Process process_stand_by(Strings argv) {
  static const int numbers[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
  Process process = {.argv = argv, .mode = OUTPUT_SHARED};
  sigset_t awaited, before;
  sigemptyset(&awaited);
  for (size_t i = 0; i < COUNT_OF(numbers); i++)
    sigaddset(&awaited, numbers[i]);
  process_start(&process);
  sigprocmask(SIG_BLOCK, &awaited, &before);
  for (siginfo_t sent; !reap(&process, WNOHANG);)
    if (sigwaitinfo(&awaited, &sent) > 0 && sent.si_signo != SIGCHLD && sent.si_code != SI_KERNEL)
      kill(process.pid, sent.si_signo);
  sigprocmask(SIG_SETMASK, &before, NULL);
  return process;
}

void process_become(Strings argv) {
  if (cleanup_has_temporaries())
    cleanup_exit_like(process_run(argv, OUTPUT_SHARED).status);
  trace(argv);
  exec_or_complain(argv);
}

char *process_output(const Process *process) {
  char *errors = bytes_to_string(file_map_descriptor(process->err));
  if (process->out == process->err)
    return errors;
  return concat(bytes_to_string(file_map_descriptor(process->out)), errors, NULL);
}

static void replay(FILE *stream, int descriptor, TextEdit *edit, const void *context) {
  Bytes bytes = file_map_descriptor(descriptor);
  if (edit && bytes.size && !memchr(bytes.data, 0, bytes.size))
    bytes = bytes_of_string(edit(bytes_to_string(bytes), context));
  file_append(stream, bytes);
  fflush(stream);
}

void process_replay(const Process *process, TextEdit *edit, const void *context) {
  if (process->out != process->err)
    replay(stdout, process->out, edit, context);
  replay(stderr, process->err, edit, context);
}

char *process_ending(const Process *process) {
  if (!WIFSIGNALED(process->status))
    return format("exited with status %d", WEXITSTATUS(process->status));
  int number = WTERMSIG(process->status);
  return format("was ended by signal %d (%s)", number, strsignal(number));
}

char *process_ask(Strings argv) {
  Process process = process_run(argv, OUTPUT_READ);
  char *answer = process_output(&process);
  close(process.err);
  if (text_ends(answer, "\n"))
    answer[strlen(answer) - 1] = '\0';
  return process.status == 0 ? answer : NULL;
}

long process_parent(long pid) {
  char row[512] = "";
  FILE *file = fopen(format("/proc/%ld/stat", pid), "re");
  if (!file)
    return 0;
  const char *after_name = fgets(row, sizeof row, file) ? strrchr(row, ')') : NULL;
  fclose(file);
  return after_name ? strtol(after_name + strlen(") S"), NULL, 10) : 0;
}

Strings process_list(long pid, const char *name) {
  Strings entries = {0};
  FILE *file = fopen(format("/proc/%ld/%s", pid, name), "re");
  if (!file)
    return entries;
  char *entry = NULL;
  for (size_t room = 0; getdelim(&entry, &room, '\0', file) > 0;)
    vec_push(&entries, xstrdup(entry));
  fclose(file);
  return entries;
}

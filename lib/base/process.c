#include "base/process.h"

#include "base/children.h"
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

enum { CANNOT_RUN = 127, TERMINAL_POLL_MS = 5, PATIENCE_MS = 100 };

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
  if (first < 0)
    return -1;
  int descriptor = fcntl(first, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(first);
  if (descriptor >= 0)
    fcntl(descriptor, F_SETFL, O_APPEND);
  return descriptor;
}

static bool open_output(Process *process) {
  bool together = process->mode == OUTPUT_READ || path_same("/dev/stdout", "/dev/stderr");
  process->err = open_memory_file();
  process->out = together || process->err < 0 ? process->err : open_memory_file();
  return process->out >= 0;
}

static void close_output(const Process *process) {
  int error = errno;
  if (process->err >= 0)
    close(process->err);
  if (process->out >= 0 && process->out != process->err)
    close(process->out);
  errno = error;
}

static _Noreturn void exec_or_complain(Strings argv) {
  execvp(argv.at[0], strings_argv(argv));
  message_print(message_add(NULL, ERROR, "cannot run %s: %s", argv.at[0], strerror(errno)));
  _exit(CANNOT_RUN);
}

static _Noreturn void become_child(const Process *process, sigset_t mask) {
  if (process->mode != OUTPUT_SHARED) {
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
  if (process->is_in_english)
    setenv("LC_ALL", "C", 1);
  exec_or_complain(process->argv);
}

static bool fork_child(Process *process) {
  fflush(stdout);
  signal(SIGCHLD, SIG_DFL);
  if (process->is_tool)
    children_prepare();
  sigset_t before = cleanup_hold_signals();
  pid_t pid = fork();
  if (pid == 0)
    become_child(process, before);
  process->pid = pid > 0 ? pid : 0;
  if (process->pid && process->is_tool)
    cleanup_child(pid);
  cleanup_release_signals(before);
  return process->pid;
}

bool process_try_start(Process *process) {
  trace(process->argv);
  if (process->mode == OUTPUT_SHARED)
    return fork_child(process);
  if (open_output(process) && fork_child(process))
    return true;
  close_output(process);
  return false;
}

void process_start(Process *process) {
  if (!process_try_start(process))
    fatal("cannot start %s: %s", process->argv.at[0], strerror(errno));
}

static bool reap(Process *process, int options) {
  if (!process->pid || waitpid(process->pid, &process->status, options) != process->pid)
    return false;
  sigset_t before = cleanup_hold_signals();
  children_forget(process->pid, WIFSIGNALED(process->status));
  cleanup_release_signals(before);
  process->pid = 0;
  return true;
}

static struct timespec duration_of(int milliseconds) {
  return (struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L};
}

Process *process_wait_any(Process *processes, size_t count, int timeout_ms) {
  sigset_t child, before;
  sigemptyset(&child);
  sigaddset(&child, SIGCHLD);
  sigprocmask(SIG_BLOCK, &child, &before);
  struct timespec timeout = duration_of(timeout_ms);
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

// Returns the end of its terminal to read from, or -1 if it has none.
static int start_on_terminal(Process *process) {
  int reader = process->mode == OUTPUT_HELD && isatty(STDERR_FILENO) ? open_terminal(process) : -1;
  process_start(process);
  if (reader >= 0)
    close(process->terminal);
  return reader;
}

// Copies all that comes until there is a pause. Closes the terminal once no process has it.
static void copy_from_terminal(const Process *process, int *reader, int pause_ms) {
  for (; *reader >= 0 && poll(&(struct pollfd){*reader, POLLIN, 0}, 1, pause_ms) > 0;
       pause_ms = 0) {
    char buffer[4096];
    ssize_t size = read(*reader, buffer, sizeof buffer);
    if (size <= 0 || write(process->err, buffer, (size_t)size) != size) {
      close(*reader);
      *reader = -1;
    }
  }
}

// A child of the ended process may still have the terminal, and is not waited for.
static void leave_terminal(const Process *process, int reader) {
  copy_from_terminal(process, &reader, 0);
  if (reader >= 0)
    close(reader);
}

void process_begin(Process *process) {
  process->is_tool = process->mode != OUTPUT_SHARED;
  process->terminal_reader = start_on_terminal(process);
}

void process_finish(Process *process) {
  while (process->terminal_reader >= 0 && !reap(process, WNOHANG))
    copy_from_terminal(process, &process->terminal_reader, TERMINAL_POLL_MS);
  while (process->pid && !reap(process, 0))
    if (errno != EINTR)
      fatal("cannot wait for %s: %s", process->argv.at[0], strerror(errno));
  leave_terminal(process, process->terminal_reader);
}

Process process_run(Strings argv, OutputMode mode) {
  Process process = {.argv = argv, .mode = mode};
  process_begin(&process);
  process_finish(&process);
  return process;
}

// A signal from the terminal, such as that of Ctrl-C, has reached the command too. So has one that
// was sent to the whole process group, but that looks like one for cudald alone. A second signal
// could cut the command's own tidying short, so it first gets a moment to end by itself.
static void pass_signal_on(Process *process, const siginfo_t *sent) {
  process->was_interrupted = true;
  if (sent->si_code != SI_KERNEL && !process_wait_any(process, 1, PATIENCE_MS))
    kill(process->pid, sent->si_signo);
}

Process process_stand_by(Strings argv, OutputMode mode) {
  static const int numbers[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
  Process process = {.argv = argv, .mode = mode};
  sigset_t awaited, before;
  sigemptyset(&awaited);
  for (size_t i = 0; i < COUNT_OF(numbers); i++)
    sigaddset(&awaited, numbers[i]);
  int reader = start_on_terminal(&process);
  sigprocmask(SIG_BLOCK, &awaited, &before);
  while (process.pid && !reap(&process, WNOHANG)) {
    copy_from_terminal(&process, &reader, TERMINAL_POLL_MS);
    siginfo_t sent;
    int number = reader >= 0 ? sigtimedwait(&awaited, &sent, &(struct timespec){0})
                             : sigwaitinfo(&awaited, &sent);
    if (number > 0 && number != SIGCHLD)
      pass_signal_on(&process, &sent);
  }
  sigprocmask(SIG_SETMASK, &before, NULL);
  leave_terminal(&process, reader);
  return process;
}

void process_become(Strings argv) {
  if (cleanup_has_temporaries())
    cleanup_exit_like(process_stand_by(argv, OUTPUT_SHARED).status);
  trace(argv);
  children_disown();
  exec_or_complain(argv);
}

char *process_output(const Process *process) {
  char *errors = bytes_to_string(file_map_descriptor(process->err));
  if (process->out == process->err)
    return errors;
  return concat(bytes_to_string(file_map_descriptor(process->out)), errors, NULL);
}

static bool replay(FILE *stream, int descriptor, TextEdit *edit, const void *context) {
  Bytes bytes = file_map_descriptor(descriptor);
  if (edit && bytes.size && !memchr(bytes.data, 0, bytes.size))
    bytes = bytes_of_string(edit(bytes_to_string(bytes), context));
  file_append(stream, bytes);
  return fflush(stream) == 0 && !(bytes.size && ferror(stream));
}

bool process_replay(const Process *process, TextEdit *edit, const void *context) {
  if (process->out == process->err)
    return replay(stderr, process->err, edit, context);
  bool is_written = replay(stdout, process->out, edit, context);
  int error = errno;
  replay(stderr, process->err, edit, context);
  errno = error;
  return is_written;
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

size_t process_spare_descriptors(size_t wanted) {
  VEC(int) taken = {0};
  for (int next; taken.count < wanted && (next = open("/", O_PATH | O_CLOEXEC)) >= 0;)
    vec_push(&taken, next);
  FOR_EACH (descriptor, taken)
    close(descriptor);
  free(taken.at);
  return taken.count;
}

typedef struct {
  char state;
  long parent;
} Standing;

// /proc has a row for each process and thread: "PID (NAME) STATE PARENT ...".
static Standing read_standing(long pid) {
  char row[512] = "", *path = format("/proc/%ld/task/%ld/stat", pid, pid);
  FILE *file = fopen(path, "re");
  free(path);
  if (!file)
    return (Standing){0};
  const char *name_end = fgets(row, sizeof row, file) ? strrchr(row, ')') : NULL;
  fclose(file);
  if (!name_end)
    return (Standing){0};
  return (Standing){name_end[strlen(") ")], strtol(name_end + strlen(") S"), NULL, 10)};
}

long process_parent(long pid) {
  return read_standing(pid).parent;
}

bool process_is_busy(long pid) {
  return read_standing(pid).state == 'R';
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

const char *process_program(long pid) {
  return path_real(format("/proc/%ld/exe", pid));
}

// Runs of the real linker. There may be several, and only the last must leave a trace.
#include "base/cleanup.h"
#include "base/file.h"
#include "base/jobserver.h"
#include "base/pipe.h"
#include "format/elf_writer.h"
#include "line/response.h"
#include "link/steps.h"

#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_LINE = 1 << 20 };

Strings linker_command(const Linker *linker, Strings arguments) {
  Strings command = strings_from(linker->command, 0), passed = {0};
  size_t size = 0;
  FOR_EACH (argument, arguments) {
    if (!linker->drops_choice || !text_starts(argument, "-fuse-ld="))
      vec_push(&passed, argument);
    size += strlen(argument) + 1 + sizeof(char *);
  }
  if (size > LONGEST_LINE || size > (size_t)sysconf(_SC_ARG_MAX) / 2)
    passed = STRINGS(response_write(path_join(cleanup_temporary_folder(), "arguments"), passed));
  vec_append(&command, passed);
  return command;
}

// The name is kept, since some linkers write it into the output. A path that cannot be written is
// kept whole, so that the linker fails as it would have.
static const char *divert(const char *path) {
  bool can_be_written = access(path_folder(path), W_OK) == 0 && !file_is_folder(path);
  return can_be_written || path_descriptor(path) >= 0
             ? path_join(cleanup_temporary_folder(), path_name(path))
             : path;
}

static bool output_is_dash(const Link *link) {
  return text_equal(link->line.output, "-") && flavor_is_like_lld(link->linker.flavor);
}

void linker_choose_output(Link *link) {
  const char *output = link->line.output;
  bool is_stream = output_is_dash(link) || path_descriptor(output) >= 0 || file_is_pipe(output);
  link->output = link->is_dry_run || is_stream ? divert(output) : output;
}

static const Process *finish_latest(Link *link) {
  if (link->latest && link->latest->pid)
    process_finish(link->latest);
  if (link->has_extra_job)
    jobserver_give_back();
  link->has_extra_job = false;
  return link->latest;
}

// All runs write the same output, so there is only one at a time.
static Process *start(Link *link, Process process) {
  finish_latest(link);
  if (!link->is_dry_run)
    cleanup_output(link->output);
  process_begin(&process);
  return link->latest = XDUP(Process, &process);
}

static Process *start_with(Link *link, Strings arguments) {
  return start(link, (Process){linker_command(&link->linker, arguments), .mode = OUTPUT_HELD});
}

static bool is_diverted(const Link *link) {
  return link->is_dry_run || link->output != link->line.output;
}

static Strings words_of(const Link *link, Line line) {
  if (is_diverted(link))
    line_divert(&line, link->output, link->is_dry_run ? divert : NULL);
  return line_words(&line);
}

static void start_given(Link *link) {
  link->given = start_with(link, is_diverted(link) ? words_of(link, line_copy(&link->line))
                                                   : link->arguments);
}

void linker_start_given(Link *link) {
  if (link->given || link->settings.jobs < 2 || !jobserver_take())
    return;
  start_given(link);
  link->has_extra_job = true;
}

const Process *linker_run_given(Link *link) {
  if (!link->given || (link->latest != link->given && !link->given->status))
    start_given(link);
  finish_latest(link);
  return link->given;
}

// The files of an earlier run are of no more use.
static Line write_files(Link *link, const Plan *plan) {
  files_remove(link->made_files, link->settings.jobs);
  return emit_files(plan, link->attempt.device.images, &link->attempt.packer, &link->made_files);
}

typedef struct {
  Link *link;
  Line line;
} Writing;

static void write_planned_files(void *context) {
  Writing *writing = context;
  writing->line = write_files(writing->link, writing->link->attempt.plan);
}

void linker_give_up_copies(Link *link, const char *reason) {
  files_remove(link->made_files, link->settings.jobs);
  link->facts.copy_failure = reason;
}

const Process *linker_run_repaired(Link *link) {
  const Plan *plan = link->attempt.plan;
  Writing writing = {.link = link};
  Message *failure = message_try(write_planned_files, &writing);
  if (failure && !plan->trims.count)
    message_exit(failure);
  if (failure) {
    linker_give_up_copies(link, failure->title);
    return NULL;
  }
  if (link->settings.verbose)
    FOR_EACH (repair, plan->repairs)
      note("%s", repair_describe(repair));
  start_with(link, words_of(link, writing.line));
  return finish_latest(link);
}

// gettext ignores LANGUAGE in the C locale.
static bool messages_may_be_translated(void) {
  const char *locale = NULL;
  FOR_EACH (variable, STRINGS("LC_ALL", "LC_MESSAGES", "LANG"))
    if (!locale)
      locale = text_from_environment(variable);
  if (!locale || text_matches(locale, "C POSIX"))
    return false;
  const char *language = text_from_environment("LANGUAGE");
  return !text_matches(language ? language : locale, "C C.* en en[_:.]*");
}

// The user gets the linker's messages in their own language, so it runs once more for cudald.
const char *linker_log(Link *link, const Process *run) {
  if (!messages_may_be_translated() || WIFSIGNALED(run->status))
    return process_output(run);
  if (link->translated != run) {
    start(link, (Process){run->argv, .mode = OUTPUT_READ, .is_in_english = true});
    link->english_log = process_output(finish_latest(link));
    link->translated = run;
  }
  return link->english_log;
}

// Links the planned line and one more item to `output`, and leaves the user's files alone. Returns
// the linker's status.
static int run_trial(Link *link, Item *extra, const char *output) {
  Plan untrimmed = *link->attempt.plan;
  untrimmed.trims = (Trims){0};
  Line line = write_files(link, &untrimmed);
  vec_push(&line.items, extra);
  line_divert(&line, output, divert);
  return process_run(linker_command(&link->linker, line_words(&line)), OUTPUT_READ).status;
}

Output linker_run_trial(Link *link) {
  const char *output = path_join(cleanup_temporary_folder(), "trial");
  run_trial(link, item_option(STRINGS("--unresolved-symbols=ignore-all", "--noinhibit-exec")),
            output);
  return output_read(output, link->attempt.plan->device.modules, (Bytes){0});
}

typedef struct {
  Link *link;
  Names names;
  bool is_accepted;
} NameTrial;

static void try_with_names(void *context) {
  NameTrial *trial = context;
  const char *folder = cleanup_temporary_folder(), *object = path_join(folder, "names.o");
  Writer writer = {0};
  uint16_t text = writer_section(&writer, ".text", SHF_ALLOC | SHF_EXECINSTR, (Bytes){0});
  FOR_EACH (name, trial->names)
    writer_export(&writer, writer_define(&writer, name_text(name), STT_FUNC, text, 0));
  writer.text = text;
  writer_save(&writer, object);
  trial->is_accepted =
      run_trial(trial->link, item_file(object, (State){0}), path_join(folder, "trial")) == 0;
}

bool linker_accepts_with(Link *link, Names names) {
  NameTrial trial = {link, names, false};
  message_try(try_with_names, &trial);
  return trial.is_accepted;
}

void linker_deliver_output(const Link *link) {
  if (!is_diverted(link))
    return;
  const char *path = link->line.output;
  int descriptor = output_is_dash(link) ? STDOUT_FILENO : path_descriptor(path);
  FILE *stream = descriptor < 0 ? file_create(path) : fdopen(dup(descriptor), "wb");
  if (!stream)
    fatal("cannot write to %s", path);
  struct stat linked, target;
  if (stat(link->output, &linked) == 0 && fstat(fileno(stream), &target) == 0 &&
      S_ISREG(target.st_mode))
    fchmod(fileno(stream), target.st_mode | (linked.st_mode & 0111));
  file_append(stream, file_map(link->output));
  file_finish(stream, path);
}

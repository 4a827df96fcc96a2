// Runs of the real linker. There may be several, and only the last must leave a trace.
#include "base/cleanup.h"
#include "base/file.h"
#include "base/pipe.h"
#include "link.h"

#include <unistd.h>

// The name is kept, since some linkers write it into the output. A path that cannot be written is
// kept whole, so that the linker fails as it would have.
static const char *divert(const char *path) {
  bool can_be_written = access(path_folder(path), W_OK) == 0 && !file_is_folder(path);
  return can_be_written || path_descriptor(path) >= 0
             ? path_join(cleanup_temporary_folder(), path_name(path))
             : path;
}

static bool output_is_dash(const Link *link) {
  return text_equal(link->line.output, "-") && link->linker.flavor >= LINKER_LLD;
}

void link_choose_output(Link *link) {
  const char *output = link->line.output;
  bool is_stream = output_is_dash(link) || path_descriptor(output) >= 0 || file_is_pipe(output);
  link->output = link->explain || is_stream ? divert(output) : output;
}

static const Process *run(Link *link, Strings arguments) {
  if (!link->explain)
    cleanup_output(link->output);
  Process process = process_run(linker_command(&link->linker, arguments), OUTPUT_HELD);
  return link->latest = XDUP(Process, &process);
}

static bool is_diverted(const Link *link) {
  return link->explain || link->output != link->line.output;
}

static Strings words_of(const Link *link, Line line) {
  if (is_diverted(link))
    line_divert(&line, link->output, link->explain ? divert : NULL);
  return line_words(&line);
}

void link_run_given(Link *link) {
  if (!link->given || (link->latest != link->given && !link->given->status))
    link->given =
        run(link, is_diverted(link) ? words_of(link, line_copy(&link->line)) : link->arguments);
}

void link_run_repaired(Link *link) {
  if (link->settings.verbose)
    FOR_EACH (repair, link->plan->repairs)
      note("%s", repair_describe(repair));
  link->repaired =
      run(link, words_of(link, emit_files(link->plan, link->device.image, &link->made_files)));
}

const char *link_run_trial(Link *link) {
  const char *output = path_join(cleanup_temporary_folder(), "trial");
  Line line = emit_files(link->plan, link->device.image, &link->made_files);
  vec_push(&line.items,
           item_option(STRINGS("--unresolved-symbols=ignore-all", "--noinhibit-exec")));
  line_divert(&line, output, divert);
  process_run(linker_command(&link->linker, line_words(&line)), OUTPUT_READ);
  return output;
}

void link_deliver_output(const Link *link) {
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

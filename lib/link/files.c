// The user's files, before the first run and after the last. No input is ever lost, and a link that
// fails leaves no output of its own.
#include "base/cleanup.h"
#include "base/file.h"
#include "base/pipe.h"
#include "link/steps.h"
#include "target/cpu.h"

#include <sys/wait.h>

static bool is_named_pipe(const Item *item) {
  if (item->reads_file)
    return file_is_pipe(item->name);
  // After an unknown option, it may be for writing.
  const Input *input =
      item->kind == ITEM_FILE && !item->leading_options.count ? input_open(item->name) : NULL;
  return input && input->is_pipe;
}

static void hold_pipes(Link *link) {
  FOR_EACH (word, line_words(&link->line))
    pipe_hold_mentioned(word);
  bool is_changed = false;
  FOR_EACH (item, link->line.items) {
    if (is_named_pipe(item)) {
      item_set_path(item, pipe_hold(item->name));
      is_changed = true;
    }
  }
  if (is_changed)
    link->arguments = line_words(&link->line);
}

static void refuse_if_same(const char *output, const char *input) {
  if (path_same(input, output))
    fatal("the output %s is also an input", output);
}

// After an unknown option, a file that the linker would not read as an object is likely its value.
static bool is_surely_input(const Item *item, const Input *input) {
  return !item->leading_options.count || item->kind != ITEM_FILE || input->kind == INPUT_OBJECT ||
         input->kind == INPUT_ARCHIVE;
}

static void refuse_to_overwrite(const Link *link, const char *output) {
  struct stat status;
  if (stat(output, &status) != 0 || !S_ISREG(status.st_mode))
    return;
  FOR_EACH (file, link->response_files)
    refuse_if_same(output, file);
  FOR_EACH (item, link->line.items)
    if (item->reads_file)
      refuse_if_same(output, item->name);
  FOR_EACH (piece, link->sources.script_pieces)
    if (is_surely_input(piece->item, piece->script))
      refuse_if_same(output, piece->script->path);
  FOR_EACH (source, link->sources.list) {
    Input *input = source->input;
    if (input && input->inode == status.st_ino && is_surely_input(source->item, input))
      refuse_if_same(output, input->path);
    if (input && input->is_thin)
      FOR_EACH (member, archive_members(input))
        refuse_if_same(output, member->path);
  }
}

void link_find_files(Link *link) {
  hold_pipes(link);
  cpu_choose(sources_machine(&link->line));
  link->sources = sources_find(&link->line, link->linker.flavor, false);
  linker_choose_output(link);
  stat(link->output, &link->old_output);
  refuse_to_overwrite(link, link->line.output);
  FOR_EACH (item, link->line.items)
    FOR_EACH (path, item_written_paths(item, link->line.output))
      refuse_to_overwrite(link, path);
}

// The image is from the modules as they were, and would not fit the host code that they have now.
void link_refuse_changed_modules(const Link *link) {
  Modules modules = link->attempt.plan->device.modules;
  const Module *module = FIND(each, modules, input_has_changed(each->input));
  if (module)
    fatal("%s changed during the link", module->input->name);
}

// lld and mold leave the old output when they fail, and so does a link that cudald left alone.
static bool keeps_old_output(const Link *link, const Verdict *verdict) {
  struct stat now;
  const struct stat *old = &link->old_output;
  bool has_run_repaired = link->attempt.run && link->attempt.plan->repairs.count;
  return verdict->outcome == LINK_FAILED && !has_run_repaired && stat(link->output, &now) == 0 &&
         now.st_ino == old->st_ino && !memcmp(&now.st_mtim, &old->st_mtim, sizeof now.st_mtim);
}

void link_finish(const Link *link, const Verdict *verdict) {
  bool has_succeeded = verdict->outcome < LINK_REFUSED;
  const Process *run = verdict->shown;
  files_mend_outputs(link->made_files, &link->line);
  files_remove(link->made_files, link->settings.jobs);
  cleanup_output(has_succeeded || keeps_old_output(link, verdict) ? NULL : link->output);
  if (run)
    process_replay(run, link->made_files.count ? files_rename : NULL, &link->made_files);
  if (has_succeeded)
    linker_deliver_output(link);
  messages_print(verdict->messages);
  if (!run || verdict->outcome == LINK_REFUSED)
    exit(has_succeeded ? EXIT_SUCCESS : EXIT_FAILURE);
  if (WIFSIGNALED(run->status))
    message_print(message_add(NULL, ERROR, "%s %s", run->argv.at[0], process_ending(run)));
  cleanup_exit_like(run->status);
}

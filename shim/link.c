// The linker role: the passes of a link, in order.
#include "link.h"

#include "base/cleanup.h"
#include "base/file.h"
#include "base/pipe.h"
#include "base/program.h"
#include "line/response.h"

#include <sys/prctl.h>
#include <sys/wait.h>

static void read_line(Link *link, const char *name, Strings arguments) {
  Expansion expansion = response_expand(arguments);
  Strings words = settings_take(expansion.words);
  link->settings = settings_read();
  if (link->settings.verbose)
    process_trace();
  link->line = line_parse(words);
  link->linker = linker_find(name, &link->line, &link->settings);
  bool must_rewrite = expansion.replaces_files || words.count != expansion.words.count ||
                      (link->line.use_linker && link->linker.drops_choice);
  link->arguments = must_rewrite ? words : arguments;
  link->response_files = expansion.files;
  link->explain = getenv(EXPLAIN_VARIABLE);
}

static void pass_on_unless_final(const Link *link) {
  bool is_inside = getenv(INSIDE_VARIABLE);
  setenv(INSIDE_VARIABLE, "1", 1);
  program_mark_used(link->linker.command.at[0]);
  if (!is_inside && line_is_final_link(&link->line))
    return;
  if (!is_inside && link->explain)
    fatal("there is nothing to explain: this is not a link of a program or a shared library");
  process_become(linker_command(&link->linker, link->arguments));
}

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
    FOR_EACH (member, input && input->is_thin ? archive_members(input) : (Inputs){0})
      refuse_if_same(output, member->path);
  }
}

static void find_inputs(Link *link) {
  hold_pipes(link);
  link->sources = sources_find_quickly(&link->line, link->linker.flavor);
  link_choose_output(link);
  stat(link->output, &link->old_output);
  refuse_to_overwrite(link, link->line.output);
  FOR_EACH (item, link->line.items)
    if (item->writes_file)
      refuse_to_overwrite(link, item->name);
}

// The line as given is run unless the inputs have already shown that it is not sound.
static void attempt(Link *link) {
  if (link->plan && !plan_can_run(link->plan))
    return;
  if (!link_has_repairs(link)) {
    link_run_given(link);
    return;
  }
  link_device_code(link);
  if (plan_can_run(link->plan) && !link->device.failure)
    link_run_repaired(link);
}

// lld and mold leave the old output when they fail, and so does a link that cudald left alone.
static bool keeps_old_output(const Link *link) {
  struct stat now;
  const struct stat *old = &link->old_output;
  return link->outcome == LINK_FAILED && !link->repaired && stat(link->output, &now) == 0 &&
         now.st_ino == old->st_ino && !memcmp(&now.st_mtim, &old->st_mtim, sizeof now.st_mtim);
}

static _Noreturn void explain(const Link *link, bool succeeded) {
  if (link->shown && !succeeded)
    fputs(files_rename(process_output(link->shown), &link->made_files), stderr);
  link_explain(link);
  const char *failure = getenv(FAILURE_VARIABLE);
  if (failure && !succeeded)
    file_write(failure, (Bytes){0});
  exit(!succeeded && !failure);
}

static _Noreturn void finish(Link *link) {
  message_catch(NULL);
  link_judge(link);
  bool succeeded = link->outcome < LINK_REFUSED;
  if (link->explain)
    explain(link, succeeded);
  files_mend_dependencies(link->made_files, link->line.dependency_file);
  link_record(link);
  cleanup_output(succeeded || keeps_old_output(link) ? NULL : link->output);
  if (link->shown)
    process_replay(link->shown, link->made_files.count ? files_rename : NULL, &link->made_files);
  if (succeeded)
    link_deliver_output(link);
  messages_print(link->messages);
  if (link->outcome == LINK_REFUSED)
    exit(EXIT_FAILURE);
  const Process *run = link->shown;
  if (WIFSIGNALED(run->status))
    message_print(message_add(NULL, ERROR, "%s %s", run->argv.at[0], process_ending(run)));
  cleanup_exit_like(run->status);
}

static Link the_link;

// An error in the middle of a repair, such as a full disk, ends the repair and not the link.
static void give_up_repair(Message *error) {
  vec_push(&the_link.tool_messages, error);
  finish(&the_link);
}

void role_linker(const char *name, Strings arguments) {
  // No driver passes a signal on to its linker.
  if (text_matches(name, "collect2 real-ld clang-*") || getenv(LINKER_VARIABLE))
    prctl(PR_SET_PDEATHSIG, SIGTERM);
  Link *link = &the_link;
  read_line(link, name, arguments);
  pass_on_unless_final(link);
  find_inputs(link);

  message_catch(give_up_repair);
  if (evidence_in_inputs(&link->sources))
    link_plan(link);
  for (attempt(link); link_learn(link); attempt(link))
    link_plan(link);
  finish(link);
}

// The linker role. Anything but the link of a program or a shared library is passed on, unless a
// setting asks for a device link in it.
#include "base/file.h"
#include "line/response.h"
#include "plan/query.h"
#include "verbs/verbs.h"

#include <signal.h>
#include <sys/prctl.h>

// nvcc sets the variables of its nvcc.profile for all that it runs, and _HERE_ is its own folder.
static void note_nvcc_above(void) {
  const char *folder = text_from_environment("_HERE_");
  if (folder && file_is_executable(path_join(folder, "nvcc")))
    settings_suggest("compiled-with", path_absolute(path_join(folder, "nvcc")));
}

static bool is_device_linked_part(const Link *link) {
  Line line = link->line;
  line.is_relocatable = false;
  return link->line.is_relocatable && line_is_final_link(&line) &&
         link->settings.device_link == DEVICE_LINK_ALWAYS;
}

static Link read_link(const char *name, Strings arguments) {
  note_nvcc_above();
  Expansion expansion = response_expand(arguments, false);
  settings_export(expansion.words);
  Strings words = settings_remove(expansion.words);
  Link link = {.settings = settings_read(),
               .response_files = expansion.files,
               .is_dry_run = getenv(EXPLAIN_VARIABLE),
               .is_retry = getenv(RETRY_VARIABLE)};
  if (link.settings.verbose)
    process_trace();
  link.line = line_parse(words);
  link.goal = is_device_linked_part(&link) ? GOAL_RELOCATABLE : GOAL_FINAL;
  link.linker = linker_find(name, &link.line, &link.settings);
  bool must_rewrite = expansion.replaces_files || words.count != expansion.words.count ||
                      (link.line.use_linker && link.linker.drops_choice);
  link.arguments = must_rewrite ? words : arguments;
  link.compiler = text_words(link.settings.cc);
  if (link.compiler.count && !(link.compiler.at[0] = tool_find_to_ask(link.compiler.at[0])))
    link.compiler.count = 0;
  return link;
}

static void pass_on_unless_ours(const Link *link) {
  bool is_inside = getenv(INSIDE_VARIABLE);
  setenv(INSIDE_VARIABLE, "1", 1);
  tool_mark_used(link->linker.command.at[0]);
  if (!is_inside && (line_is_final_link(&link->line) || link->goal == GOAL_RELOCATABLE))
    return;
  if (!is_inside && link->is_dry_run)
    fatal("there is nothing to explain: this is not a link of a program or a shared library");
  process_become(linker_command(&link->linker, link->arguments));
}

// The driver role then compiles again with the headers of that runtime. See driver/toolkit.c.
static void give_up_for_other_headers(const Link *link, const Verdict *verdict) {
  const char *major = getenv(HEADERS_VARIABLE);
  if (!major || verdict->outcome == LINK_REFUSED || !verdict->plan->resolution ||
      !runtime_is_added(verdict->plan))
    return;
  Toolkit *toolkit = plan_toolkit(verdict->plan);
  if (toolkit_major(toolkit) == strtoul(major, NULL, 10))
    return;
  Reply reply = {.has_failed = true};
  snprintf(reply.toolkit, sizeof reply.toolkit, "%s", toolkit->root);
  if (reply_send(&reply))
    link_finish(link, &(Verdict){LINK_REFUSED, .plan = verdict->plan});
}

static Reply reply_of(const Verdict *verdict) {
  const Resolution *resolution = verdict->plan->resolution;
  bool linker_failed = verdict->shown && verdict->shown->status;
  return (Reply){.has_failed = verdict->outcome >= LINK_REFUSED,
                 .lacks_names = linker_failed && resolution && resolution->undefined.count,
                 .wants_modules = verdict->wants_modules};
}

// A driver takes a failed link's output away, and under --explain that may be the user's own file.
// So where the driver role is there to hear of a failure, the driver does not.
static _Noreturn void explain(const Link *link, const Verdict *verdict, bool as_json) {
  Reply reply = reply_of(verdict);
  reply.has_failed |= !verb_explain(link, verdict, as_json);
  exit(reply.has_failed && !reply_send(&reply) ? EXIT_FAILURE : EXIT_SUCCESS);
}

static void send_reply(void *reply) {
  reply_send(reply);
}

void role_linker(const char *name, Strings arguments) {
  // No driver passes a signal on to its linker.
  if (text_matches(name, "collect2 real-ld clang-*") || getenv(LINKER_VARIABLE))
    prctl(PR_SET_PDEATHSIG, SIGTERM);
  Link link = read_link(name, arguments);
  pass_on_unless_ours(&link);
  build_note_link();
  Verdict verdict = link.goal == GOAL_FINAL ? link_run(&link) : link_run_standalone(&link);
  give_up_for_other_headers(&link, &verdict);
  const char *style = getenv(EXPLAIN_VARIABLE);
  if (style)
    explain(&link, &verdict, text_equal(style, "json"));
  // The link may have failed for want of room, and must still get to say so.
  Reply reply = reply_of(&verdict);
  if (reply.has_failed)
    message_try(send_reply, &reply);
  if (link.goal == GOAL_FINAL)
    record_save(&link, &verdict);
  link_finish(&link, &verdict);
}

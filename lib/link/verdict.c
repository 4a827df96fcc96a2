// How a link ends, for the link itself, --explain and --check alike. Whatever has kept cudald from
// finishing a repair, the real linker has the last word on the line as given: if it accepts that,
// the line stands, with a warning. Only the strict and lazy settings, an earlier failure in nvcc,
// or proof that the output cannot start refuses such a line.
#include "diagnose/diagnose.h"
#include "link/steps.h"

enum { MOST_QUOTED_LINES = 10 };

static Message *copy_of(const Message *message) {
  Message *copy = XDUP(Message, message);
  copy->lines = strings_from(message->lines, 0);
  return copy;
}

static Message *raise_to_error(const Message *warning) {
  Message *error = copy_of(warning);
  error->severity = ERROR;
  message_line(error, "the strict setting makes this an error");
  return error;
}

static void add_messages(Verdict *verdict, Messages messages) {
  FOR_EACH (message, messages_without(messages, verdict->plan->settings->allowed)) {
    bool is_raised = plan_is_strict(verdict->plan) && warning_is_strict(message->kind);
    vec_push(&verdict->messages, is_raised ? raise_to_error(message) : message);
  }
}

// The linker's own messages are left out only if cudald's say all that they would.
static bool says_all(Link *link, const Report *report) {
  return report->names.count && !report->unexplained.count &&
         linker_accepts_with(link, report->names);
}

// All that comes before the real linker.
static Verdict judge_device_link(const Attempt *attempt, Message *interruption) {
  const Plan *plan = attempt->plan;
  Verdict verdict = {LINK_REFUSED, .plan = plan};
  add_messages(&verdict, plan->messages);
  if (plan_is_finished(plan)) {
    if (plan->facts->goal == GOAL_FINAL)
      add_messages(&verdict, diagnose((Evidence){STAGE_PLAN, .plan = plan}).messages);
    Report report = diagnose((Evidence){STAGE_DEVICE_LINK, plan, .device = &attempt->device});
    add_messages(&verdict, report.messages);
    verdict.wants_modules = report.wants_modules;
  }
  if (interruption)
    vec_push(&verdict.messages, interruption);
  return verdict;
}

static Verdict judge_attempt(Link *link, Message *interruption) {
  const Attempt *attempt = &link->attempt;
  const Plan *plan = attempt->plan;
  const Process *run = attempt->run;
  Verdict verdict = judge_device_link(attempt, interruption);
  if (messages_have_error(verdict.messages))
    return verdict;

  Report report = {0};
  if (plan_is_finished(plan))
    report = diagnose(run->status ? (Evidence){STAGE_FAILURE, plan, .log = linker_log(link, run)}
                                  : (Evidence){STAGE_OUTPUT, plan, .output = &attempt->output});
  add_messages(&verdict, report.messages);
  verdict.shown = run->status && says_all(link, &report) ? NULL : run;
  if (!messages_have_error(verdict.messages))
    verdict.outcome = run->status ? LINK_FAILED : plan->repairs.count ? LINK_REPAIRED : LINK_SOUND;
  return verdict;
}

static bool has_raised_warning(const Verdict *verdict) {
  return ANY(each, verdict->messages, each->severity == ERROR && each->kind);
}

// Under strict, to allow an unrepaired link is not to allow each other warning with it.
static bool strict_forbids_fallback(const Settings *settings, const Verdict *failed) {
  return settings->strict &&
         (!settings->allowed.has[WARN_UNREPAIRED] || has_raised_warning(failed));
}

static bool given_line_stands(Link *link, const Verdict *failed) {
  const Plan *plan = failed->plan;
  if (strict_forbids_fallback(&link->settings, failed) || link->is_retry || plan->lazy.count ||
      linker_run_given(link)->status)
    return false;
  Output output = output_read(link->output, (Modules){0}, (Bytes){0});
  return !plan->resolution || !output_cannot_start(plan, &output);
}

static Message *describe_failed_repair(const Link *link) {
  Message *message = warning_add(NULL, WARN_UNREPAIRED, "the repaired line did not link");
  FOR_EACH (repair, link->attempt.plan->repairs)
    if (message->lines.count < MOST_QUOTED_LINES)
      message_line(message, "cudald tried to %s", repair_describe(repair));
  const char *log = files_rename(process_output(link->attempt.run), &link->made_files);
  Strings lines = text_split(log, "\n");
  for (size_t i = 0; i < lines.count && i < MOST_QUOTED_LINES; i++)
    message_line(message, "%s", lines.at[i]);
  return message;
}

// The errors become warnings, and the warnings about repairs that were not made are dropped.
static Messages fallback_warnings(const Link *link, const Verdict *failed) {
  Messages warnings = MAP_IF(Messages, each, failed->messages, each->severity == ERROR,
                             message_as_warning(copy_of(each), WARN_UNREPAIRED));
  if (!warnings.count)
    vec_push(&warnings, describe_failed_repair(link));
  Message *last = vec_last(warnings);
  if (failed->plan->prelink_fault)
    message_line(last, "%s", failed->plan->prelink_fault);
  message_line(last, "%s was linked as the line stands, with no repair", link->line.output);
  if (ANY(module, failed->plan->device.modules, !module->calls_registrar))
    message_line(last,
                 "it has none of the GPU code from clang, which no later link can bring back");
  else if (link->line.is_shared)
    message_line(last, "if the program that loads it completes it, say so with --cudald-%s=off",
                 failed->plan->has_uncovered_modules ? "device-link" : "add-libraries");
  return messages_without(warnings, link->settings.allowed);
}

Verdict link_judge(Link *link, Message *interruption) {
  Verdict verdict = judge_attempt(link, interruption);
  if (verdict.outcome < LINK_REFUSED)
    return verdict;
  const Plan *blank = plan_blank(&link->facts, &link->settings);
  if (given_line_stands(link, &verdict)) {
    Messages warnings = link->facts.is_probe ? (Messages){0} : fallback_warnings(link, &verdict);
    return (Verdict){LINK_UNREPAIRED, blank, warnings, .shown = link->given};
  }
  // What the device link lacks may be in an input that is missing, so the linker speaks first.
  if (link->attempt.device.failure && link->given && link->given->status &&
      verdict.plan->resolution->sources.has_missing)
    return (Verdict){LINK_FAILED, blank, .shown = link->given};
  return verdict;
}

// A partial link often holds only some of the device code, and is then right as it stands.
static Verdict link_without_device_link(Link *link, Messages failures) {
  const Plan *blank = plan_blank(&link->facts, &link->settings);
  const Process *given = linker_run_given(link);
  if (given->status)
    return (Verdict){LINK_FAILED, blank, .shown = given};
  Messages warnings = {0};
  Message *message =
      warning_add(&warnings, WARN_UNMET_SETTING, "%s has no device link", link->line.output);
  FOR_EACH (failure, FILTER(each, failures, each->severity == ERROR)) {
    message_line(message, "%s", failure->title);
    vec_append(&message->lines, failure->lines);
  }
  if (!failures.count)
    message_line(message, "the linker failed when it was given one");
  return (Verdict){LINK_UNREPAIRED, blank, messages_without(warnings, link->settings.allowed),
                   .shown = given};
}

Verdict link_judge_standalone(Link *link, Message *interruption) {
  const Process *run = link->attempt.run;
  Verdict verdict = judge_device_link(&link->attempt, interruption);
  if (!messages_have_error(verdict.messages) && !(run && run->status)) {
    verdict.outcome = verdict.plan->repairs.count ? LINK_REPAIRED : LINK_SOUND;
    verdict.shown = run;
    return verdict;
  }
  bool is_refused =
      has_raised_warning(&verdict) || (link->is_retry && messages_have_error(verdict.messages));
  if (link->goal == GOAL_DEVICE_LINK || is_refused)
    return verdict;
  return link_without_device_link(link, verdict.messages);
}

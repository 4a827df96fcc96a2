// How a link ends. Whatever has kept cudald from finishing a repair, the real linker has the last
// word on the line as given: if it accepts that, the line stands, with a warning. Only the strict
// setting, or proof that the output cannot start, refuses such a line.
#include "link.h"

enum { MOST_QUOTED_LINES = 10 };

static void add_strictly(Link *link, Messages messages) {
  FOR_EACH (message, messages) {
    if (plan_is_strict(link->plan) && message->severity == WARNING) {
      message->severity = ERROR;
      message_line(message, "the strict setting makes this an error");
    }
    vec_push(&link->messages, message);
  }
}

static void judge_run(Link *link, const Process *run) {
  Plan *plan = link->plan;
  link->shown = run;
  if (!plan || link->facts.is_probe)
    return;
  if (run->status) {
    Report report = diagnose((Evidence){STAGE_FAILURE, plan, .log = process_output(run)});
    vec_append(&link->messages, report.messages);
    link->shown = report.is_complete ? NULL : run;
    return;
  }
  Output output = output_read(link->output, plan->modules, link->device.image);
  add_strictly(link, diagnose((Evidence){STAGE_OUTPUT, plan, .output = &output}).messages);
}

static bool given_line_stands(Link *link) {
  if (link->settings.strict || getenv(RETRY_VARIABLE))
    return false;
  link_run_given(link);
  if (link->given->status || !link->plan)
    return !link->given->status;
  Output output = output_read(link->output, (Modules){0}, (Bytes){0});
  return !output_cannot_start(link->plan, &output);
}

static Message *describe_failed_repair(const Link *link) {
  Message *message = message_add(NULL, ERROR, "the repaired line did not link");
  FOR_EACH (repair, link->plan->repairs)
    if (message->lines.count < MOST_QUOTED_LINES)
      message_line(message, "cudald tried to %s", repair_describe(repair));
  Strings lines = text_split(files_rename(process_output(link->repaired), &link->made_files), "\n");
  for (size_t i = 0; i < lines.count && i < MOST_QUOTED_LINES; i++)
    message_line(message, "%s", lines.at[i]);
  return message;
}

// The errors become warnings, and the warnings about repairs that were not made are dropped.
static Messages fallback_warnings(const Link *link) {
  Messages warnings = {0};
  FOR_EACH (message, link->messages)
    if (message->severity == ERROR)
      vec_push(&warnings, message);
  if (!warnings.count)
    vec_push(&warnings, describe_failed_repair(link));
  FOR_EACH (warning, warnings)
    warning->severity = WARNING;

  const Plan *plan = link->plan;
  Message *last = vec_last(warnings);
  if (plan && plan->prelink_fault)
    message_line(last, "%s", plan->prelink_fault);
  message_line(last, "%s was linked as the line stands, with no repair", link->line.output);
  if (link->line.is_shared)
    message_line(last, "if the program that loads it completes it, say so with --cudald-%s=off",
                 plan && plan->has_open_modules ? "device-link" : "add-libraries");
  return warnings;
}

void link_judge(Link *link) {
  const Plan *plan = link->plan;
  if (plan) {
    bool is_finished = !link->facts.is_probe && !messages_have_error(plan->messages);
    add_strictly(link, plan->messages);
    if (is_finished)
      vec_append(&link->messages, diagnose((Evidence){STAGE_PLAN, .plan = plan}).messages);
  }
  vec_append(&link->messages, link->tool_messages);
  if (!messages_have_error(link->messages))
    judge_run(link, link_has_repairs(link) ? link->repaired : link->given);

  bool has_error = messages_have_error(link->messages);
  if (!has_error && link->shown && !link->shown->status) {
    link->outcome = link_has_repairs(link) ? LINK_REPAIRED : LINK_SOUND;
  } else if (given_line_stands(link)) {
    link->messages = link->facts.is_probe ? (Messages){0} : fallback_warnings(link);
    link->outcome = LINK_UNREPAIRED;
    link->shown = link->given;
    link->plan = NULL;
  } else if (link->device.failure && plan && link->given && link->given->status &&
             plan->resolution->sources.has_missing) {
    // What the device link lacks may be in the input that is missing, so the linker speaks first.
    link->messages = (Messages){0};
    link->outcome = LINK_FAILED;
    link->shown = link->given;
    link->plan = NULL;
  } else {
    link->outcome = has_error ? LINK_REFUSED : LINK_FAILED;
  }
}

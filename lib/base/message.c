#include "base/message.h"

#include <setjmp.h>
#include <stdio.h>
#include <unistd.h>

#define WARNING_KIND(constant, name, is_strict) [WARN_##constant] = {name, is_strict},
static const struct {
  const char *name;
  bool is_strict;
} warnings[] = {
#include "base/warnings.def"
};

const char *warning_name(WarningKind kind) {
  return warnings[kind].name;
}

bool warning_is_strict(WarningKind kind) {
  return warnings[kind].is_strict;
}

Message *message_add(Messages *list, Severity severity, const char *pattern, ...) {
  Message *message = XDUP(Message, &(Message){.severity = severity});
  va_list arguments;
  va_start(arguments, pattern);
  message->title = format_list(pattern, arguments);
  va_end(arguments);
  if (list)
    vec_push(list, message);
  return message;
}

Message *message_as_warning(Message *message, WarningKind kind) {
  message->severity = kind ? WARNING : message->severity;
  message->kind = kind;
  return message;
}

void message_line(Message *message, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  vec_push(&message->lines, format_list(pattern, arguments));
  va_end(arguments);
}

Message *message_of_damage(Messages *list, const char *file, const char *damage) {
  Message *message = message_add(list, ERROR, "cannot read %s: %s", file, damage);
  message_line(message, "fix: build it again");
  return message;
}

const char *message_severity_name(Severity severity) {
  static const char *const names[] = {[NOTE] = "note", [WARNING] = "warning", [ERROR] = "error"};
  return names[severity];
}

static bool colour_is_wanted(void) {
  const char *terminal = text_from_environment("TERM");
  return isatty(STDERR_FILENO) && !text_from_environment("NO_COLOR") &&
         !(terminal && text_equal(terminal, "dumb"));
}

const char *message_heading(const Message *message) {
  return message->kind ? format("%s [allow=%s]", message->title, warning_name(message->kind))
                       : message->title;
}

void message_print(const Message *message) {
  static const int colours[] = {[NOTE] = 36, [WARNING] = 35, [ERROR] = 31};
  const char *label = format("%s:", message_severity_name(message->severity));
  if (colour_is_wanted())
    label = format("\033[1;%dm%s\033[0m", colours[message->severity], label);
  Strings lines = STRINGS(format("cudald: %s %s", label, text_printable(message_heading(message))));
  FOR_EACH (line, message->lines)
    vec_push(&lines, text_printable(line));
  // One write, so that parallel links do not mix their lines.
  fputs(concat(strings_join(lines, "\n  "), "\n", NULL), stderr);
}

void messages_print(Messages list) {
  FOR_EACH (message, list)
    message_print(message);
}

bool messages_have_error(Messages list) {
  return ANY(message, list, message->severity == ERROR);
}

Messages messages_without(Messages list, WarningSet allowed) {
  return FILTER(message, list, !allowed.has[message->kind]);
}

// That of the innermost `message_try`, or NULL.
static jmp_buf *place_to_resume;
static Message *caught;

Message *message_try(void (*work)(void *), void *context) {
  jmp_buf place, *outer = place_to_resume;
  place_to_resume = &place;
  if (!setjmp(place)) {
    work(context);
    caught = NULL;
  }
  place_to_resume = outer;
  return caught;
}

void message_exit(Message *message) {
  caught = message;
  if (place_to_resume)
    longjmp(*place_to_resume, 1);
  message_print(message);
  exit(EXIT_FAILURE);
}

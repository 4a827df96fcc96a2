// What cudald says on stderr: a cause, then lines that name the files and the fix.
#pragma once

#include "base/text.h"

typedef enum { NOTE, WARNING, ERROR } Severity;

#define WARNING_KIND(constant, name, is_strict) WARN_##constant,
typedef enum {
  WARN_NONE,
#include "base/warnings.def"
  WARNING_KINDS
} WarningKind;
#undef WARNING_KIND

typedef struct {
  bool has[WARNING_KINDS];
} WarningSet;

typedef struct {
  Severity severity;
  WarningKind kind; // of a warning, or of an error that the strict setting has made of one
  const char *title;
  Strings lines;
} Message;

typedef VEC(Message *) Messages;

// Appends a message to `list`, unless that is NULL.
Message *message_add(Messages *list, Severity severity, const char *pattern, ...) PRINTF(3);
// For WARN_NONE, the message is an error.
#define warning_add(list, kind, ...) message_as_warning(message_add(list, ERROR, __VA_ARGS__), kind)
// Leaves the message as it is for WARN_NONE.
Message *message_as_warning(Message *message, WarningKind kind);
void message_line(Message *message, const char *pattern, ...) PRINTF(2);
// The error for an input that cannot be read.
Message *message_of_damage(Messages *list, const char *file, const char *damage);
const char *message_severity_name(Severity severity);
// Its title, and for a warning the name that allows it.
const char *message_heading(const Message *message);
void message_print(const Message *message);
void messages_print(Messages list);
bool messages_have_error(Messages list);
Messages messages_without(Messages list, WarningSet allowed);

// NULL for WARN_NONE.
const char *warning_name(WarningKind kind);
bool warning_is_strict(WarningKind kind);

// Within `work`, `message_exit` ends only the work. Gives that message, or NULL if it has finished.
Message *message_try(void (*work)(void *context), void *context);
_Noreturn void message_exit(Message *message);
#define fatal(...) message_exit(message_add(NULL, ERROR, __VA_ARGS__))
#define note(...) message_print(message_add(NULL, NOTE, __VA_ARGS__))

// What cudald says on stderr: a cause, then lines that name the files and the fix.
#pragma once

#include "base/text.h"

typedef enum { NOTE, WARNING, ERROR } Severity;

typedef struct {
  Severity severity;
  const char *title;
  Strings lines;
} Message;

typedef VEC(Message *) Messages;

// Appends a message to `list`, unless that is NULL.
Message *message_add(Messages *list, Severity severity, const char *pattern, ...) PRINTF(3);
void message_line(Message *message, const char *pattern, ...) PRINTF(2);
const char *message_severity_name(Severity severity);
void message_print(const Message *message);
void messages_print(Messages list);
bool messages_have_error(Messages list);

// Within `work`, `message_exit` ends only the work. Gives that message, or NULL if it has finished.
Message *message_try(void (*work)(void *context), void *context);
_Noreturn void message_exit(Message *message);
#define fatal(...) message_exit(message_add(NULL, ERROR, __VA_ARGS__))
#define note(...) message_print(message_add(NULL, NOTE, __VA_ARGS__))

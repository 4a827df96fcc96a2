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

// The next `message_exit` calls the handler in place of ending the process. It must not return.
void message_catch(void (*handler)(Message *message));
_Noreturn void message_exit(Message *message);
#define fatal(...) message_exit(message_add(NULL, ERROR, __VA_ARGS__))
#define note(...) message_print(message_add(NULL, NOTE, __VA_ARGS__))

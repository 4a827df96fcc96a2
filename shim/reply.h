// What the cudald that makes a link tells the one that has started the driver. The driver stands
// between them and passes on only a status, so the reply goes through a temporary file.
#pragma once

#include <limits.h>
#include <stdbool.h>

typedef struct {
  bool has_failed;
  bool lacks_names;       // the real linker has failed, and names were left undefined
  bool wants_modules;     // device code needs something from a whole program
  char toolkit[PATH_MAX]; // unless empty, the link gave up: the sources need this one's headers
} Reply;

// For the driver role: asks the links below for a reply, and takes the latest, which is all zeros
// if there is none.
void reply_ask(void);
Reply reply_take(void);

// For the linker role. False if nobody has asked.
bool reply_send(const Reply *reply);

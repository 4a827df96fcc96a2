// The code in ../startup/, which goes into users' programs and is the same for every link. cudald
// carries it compiled for its own CPU, and as source for any other.
#pragma once

#include "base/bytes.h"
#include "base/text.h"

typedef struct {
  Bytes source, object;
} Startup;

// startup/routine.c
Startup startup_routine(void);
// startup/walker.c, and the id of the module that it acts as.
Startup startup_walker(void);
#define WALKER_ID "_cudald_clang"
// startup/opener.c
Startup startup_opener(void);

// How to compile a source.
Strings startup_options(void);
// It as an object for the CPU of the link. `cc` is the setting of that name.
Bytes startup_object(Startup startup, const char *cc);

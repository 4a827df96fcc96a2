// Many symbols with one cause make one message.
#pragma once

#include "base/name.h"
#include "base/text.h"

typedef struct {
  const void *cause;
  Strings symbols; // demangled
  Strings files;   // that need them
} Finding;

typedef VEC(Finding) Findings;

// `file` may be NULL.
void findings_add(Findings *findings, const void *cause, Name name, const char *file);
// One word or the other, by the number of symbols.
const char *finding_word(const Finding *finding, const char *one, const char *many);
// "a.o calls it", "a.o and b.o call them", where the verb is "call".
const char *finding_users(const Finding *finding, const char *verb);

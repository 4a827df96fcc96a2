// Strings and lists of strings.
#pragma once

#include "base/vec.h"

#include <stdarg.h>

#define PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

typedef VEC(const char *) Strings;

char *format(const char *pattern, ...) PRINTF(1);
char *format_list(const char *pattern, va_list arguments);

static inline bool text_equal(const char *a, const char *b) {
  return strcmp(a, b) == 0;
}

static inline bool text_starts(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

// What follows `prefix`, or NULL if the text does not start with it.
const char *text_after(const char *text, const char *prefix);
bool text_ends(const char *text, const char *suffix);
// Whether one of the shell patterns in `patterns`, which are separated by spaces, matches.
bool text_matches(const char *text, const char *patterns);
char *text_replace(const char *text, const char *old, const char *new);
// The non-empty pieces between any of the separators. NULL has none.
Strings text_split(const char *text, const char *separators);
// The words of a text that is quoted as in a response file.
Strings text_words(const char *text);
// The text as one word of a POSIX shell.
const char *text_quote(const char *text);
// The text with control characters written as escapes, so that it stays on one line.
char *text_printable(const char *text);
// The text less the escape sequences by which a tool colours it on a terminal.
char *text_without_colours(const char *text);
const char *text_demangle(const char *symbol);
// The same, made to fit in a line. Template arguments are the first to go.
const char *text_short_name(const char *symbol);
// The number of edits, a swap of neighbours being one, that make `a` into `b`.
size_t text_distance(const char *a, const char *b);
// "1 module", "2 modules".
char *text_count(size_t count, const char *noun);
// "12 B", "1.5 KiB", "3.0 MiB".
char *text_size(uint64_t bytes);
// An environment variable, or NULL if it is unset or empty.
const char *text_from_environment(const char *name);

#define STRINGS(...) strings_of((const char *const[]){__VA_ARGS__, NULL})
Strings strings_of(const char *const *list);
Strings strings_from(Strings list, size_t first);
bool strings_contain(Strings list, const char *text);
void strings_add_once(Strings *list, const char *text);
char *strings_join(Strings list, const char *separator);
// "a, b and c", with a count in place of all but the first few.
char *strings_summary(Strings list);
// A command as it would be typed.
char *strings_command(Strings words);
// The list as exec takes it.
char **strings_argv(Strings list);

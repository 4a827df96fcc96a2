#include "base/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <libiberty/demangle.h>
#include <stdio.h>
#include <sys/param.h>

enum { SUMMARY_LENGTH = 6, LONGEST_COMPARED = 127, LONGEST_PATTERN = 127 };

// libiberty's xvasprintf does not know %zu.
char *format_list(const char *pattern, va_list arguments) {
  char *text;
  if (vasprintf(&text, pattern, arguments) < 0)
    xmalloc_failed(strlen(pattern));
  return text;
}

char *format(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char *text = format_list(pattern, arguments);
  va_end(arguments);
  return text;
}

const char *text_after(const char *text, const char *prefix) {
  return text_starts(text, prefix) ? text + strlen(prefix) : NULL;
}

bool text_ends(const char *text, const char *suffix) {
  size_t length = strlen(text), tail = strlen(suffix);
  return length >= tail && text_equal(text + length - tail, suffix);
}

bool text_matches(const char *text, const char *patterns) {
  while (*patterns) {
    size_t length = strcspn(patterns, " ");
    if (length <= LONGEST_PATTERN && (*patterns == *text || strchr("*?[", *patterns))) {
      char pattern[LONGEST_PATTERN + 1];
      memcpy(pattern, patterns, length);
      pattern[length] = '\0';
      if (fnmatch(pattern, text, 0) == 0)
        return true;
    }
    patterns += length + (patterns[length] == ' ');
  }
  return false;
}

char *text_replace(const char *text, const char *old, const char *new) {
  Strings pieces = {0};
  for (const char *found; (found = strstr(text, old)); text = found + strlen(old))
    vec_push(&pieces, xstrndup(text, (size_t)(found - text)));
  vec_push(&pieces, text);
  return strings_join(pieces, new);
}

Strings text_split(const char *text, const char *separators) {
  Strings pieces = {0};
  while (text && *(text += strspn(text, separators))) {
    size_t length = strcspn(text, separators);
    vec_push(&pieces, xmemdup(text, length, length + 1));
    text += length;
  }
  return pieces;
}

Strings text_words(const char *text) {
  // buildargv makes one empty word of a blank text.
  if (!text || !text[strspn(text, " \t\n\v\f\r")])
    return (Strings){0};
  return strings_of((const char *const *)buildargv(text));
}

const char *text_quote(const char *text) {
  bool plain = *text != '\0';
  for (const char *c = text; *c; c++)
    plain &= isalnum((unsigned char)*c) || strchr("_-+=/.,:@%", *c);
  return plain ? text : format("'%s'", text_replace(text, "'", "'\\''"));
}

char *text_printable(const char *text) {
  char *printable = xmalloc(4 * strlen(text) + 1), *end = printable;
  for (; *text; text++) {
    if (*text == '\n')
      end = stpcpy(end, "\\n");
    else if (*text == '\r')
      end = stpcpy(end, "\\r");
    else if (iscntrl((unsigned char)*text))
      end += snprintf(end, 5, "\\x%02x", (unsigned char)*text);
    else
      *end++ = *text;
  }
  *end = '\0';
  return printable;
}

// Such a sequence is ESC [, numbers with semicolons between them, and a letter.
char *text_without_colours(const char *text) {
  char *plain = xstrdup(text), *end = plain;
  while (*text) {
    if (text_starts(text, "\033[")) {
      text += 2 + strspn(text + 2, "0123456789;");
      text += *text != '\0';
    } else {
      *end++ = *text++;
    }
  }
  *end = '\0';
  return plain;
}

// In a module's device code, a file-local name follows "__nv_static_LENGTH_ID_".
static const char *without_module_id(const char *symbol) {
  static const char prefix[] = "__nv_static_";
  if (!text_starts(symbol, prefix))
    return symbol;
  char *id;
  size_t length = strtoul(symbol + strlen(prefix), &id, 10);
  return length < strlen(id) && id[length + 1] == '_' ? id + length + 2 : symbol;
}

// Other file-local names are in the namespace "_INTERNAL_ID".
static const char *without_module_namespace(const char *name) {
  const char *start = strstr(name, "_INTERNAL_");
  bool starts_word = start && (start == name || start[-1] == ' ');
  const char *end = starts_word ? strstr(start, "::") : NULL;
  return end ? format("%.*s%s", (int)(start - name), name, end + 2) : name;
}

const char *text_demangle(const char *symbol) {
  symbol = without_module_id(symbol);
  const char *plain = cplus_demangle_v3(symbol, DMGL_PARAMS | DMGL_ANSI);
  return plain ? without_module_namespace(plain) : symbol;
}

// "Queue<Task<int>>::run(int)" becomes "Queue<>::run(int)".
static char *without_template_arguments(const char *name) {
  char *kept = xstrdup(name), *end = kept;
  size_t depth = 0;
  for (; *name; name++) {
    if (*name == '>' && depth)
      depth--;
    if (!depth)
      *end++ = *name;
    if (*name == '<')
      depth++;
  }
  *end = '\0';
  return kept;
}

const char *text_short_name(const char *symbol) {
  enum { LONGEST = 72 };
  const char *name = text_demangle(symbol);
  if (strlen(name) > LONGEST)
    name = without_template_arguments(name);
  return strlen(name) > LONGEST ? format("%.*s...", LONGEST - 3, name) : name;
}

size_t text_distance(const char *a, const char *b) {
  size_t rows = strlen(a), columns = strlen(b);
  if (rows > LONGEST_COMPARED || columns > LONGEST_COMPARED)
    return rows + columns;
  static size_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
  for (size_t i = 0; i <= rows; i++) {
    for (size_t j = 0; j <= columns; j++) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] =
          MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[rows][columns];
}

char *text_count(size_t count, const char *noun) {
  return format("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

char *text_size(uint64_t bytes) {
  if (bytes < 1000)
    return format("%u B", (unsigned)bytes);
  bool is_small = bytes < 1000 << 10;
  return format("%.1f %s", (double)bytes / (is_small ? 1 << 10 : 1 << 20),
                is_small ? "KiB" : "MiB");
}

const char *text_from_environment(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

Strings strings_of(const char *const *list) {
  Strings strings = {0};
  for (; *list; list++)
    vec_push(&strings, *list);
  return strings;
}

Strings strings_from(Strings list, size_t first) {
  Strings rest = {0};
  for (size_t i = first; i < list.count; i++)
    vec_push(&rest, list.at[i]);
  return rest;
}

bool strings_contain(Strings list, const char *text) {
  return ANY(each, list, text_equal(each, text));
}

void strings_add_once(Strings *list, const char *text) {
  if (!strings_contain(*list, text))
    vec_push(list, text);
}

char *strings_join(Strings list, const char *separator) {
  size_t size = 1;
  FOR_EACH (text, list)
    size += strlen(text) + strlen(separator);
  char *joined = xcalloc(size, 1), *end = joined;
  for (size_t i = 0; i < list.count; i++)
    end = stpcpy(i ? stpcpy(end, separator) : end, list.at[i]);
  return joined;
}

char *strings_summary(Strings list) {
  if (list.count < 2)
    return strings_join(list, "");
  Strings head = list;
  head.count = MIN(list.count, SUMMARY_LENGTH) - 1;
  size_t rest = list.count - head.count;
  return format("%s and %s", strings_join(head, ", "),
                rest == 1 ? vec_last(list) : format("%zu more", rest));
}

char *strings_command(Strings words) {
  return strings_join(MAP(Strings, word, words, text_quote(word)), " ");
}

char **strings_argv(Strings list) {
  Strings argv = strings_from(list, 0);
  vec_push(&argv, NULL);
  return (char **)argv.at;
}

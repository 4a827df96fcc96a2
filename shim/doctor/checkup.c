#include "doctor/checkup.h"

#include "verbs/json.h"

#include <ctype.h>

void checkup_row(Checkup *checkup, const char *label, const char *text) {
  vec_push(&checkup->rows, (CheckupRow){checkup->heading, label, text, false});
}

void checkup_list(Checkup *checkup, const char *label, const char *text) {
  vec_push(&checkup->rows, (CheckupRow){checkup->heading, label, text, true});
}

void checkup_problem(Checkup *checkup, Severity severity, const char *title, const char *fix) {
  WarningKind kind = severity == WARNING ? WARN_SETUP : WARN_NONE;
  message_line(warning_add(&checkup->problems, kind, "%s", title), "fix: %s", fix);
}

void checkup_print_text(const Checkup *checkup) {
  puts("cudald " CUDALD_VERSION);
  const char *heading = NULL;
  FOR_EACH (row, checkup->rows) {
    if (row->heading != heading)
      puts(heading = row->heading);
    printf("  %-12s %s\n", row->label, row->text ? text_printable(row->text) : "missing");
  }
  size_t count = checkup->problems.count;
  puts(count ? format("%s:", text_count(count, "problem")) : "No problems.");
  fflush(stdout);
  messages_print(checkup->problems);
}

// "also_found" for "Also found".
static const char *key_of(const char *label) {
  char *key = xstrdup(label);
  for (char *at = key; *at; at++)
    *at = (char)(*at == ' ' ? '_' : tolower((unsigned char)*at));
  return key;
}

static void put_row(json_object *part, const Checkup *checkup, const CheckupRow *row) {
  if (!row->is_listed)
    put_text(part, key_of(row->label), row->text);
  else
    put_strings(part, key_of(row->label),
                MAP_IF(Strings, each, checkup->rows,
                       each->heading == row->heading && text_equal(each->label, row->label),
                       each->text));
}

void checkup_print_json(const Checkup *checkup) {
  json_object *root = json_object_new_object();
  put_text(root, "version", CUDALD_VERSION);
  FOR_EACH (row, checkup->rows) {
    const char *key = key_of(row->heading);
    if (!json_object_object_get(root, key))
      json_object_object_add(root, key, json_object_new_object());
    put_row(json_object_object_get(root, key), checkup, row);
  }
  put_messages(root, "problems", checkup->problems);
  json_print(root);
}

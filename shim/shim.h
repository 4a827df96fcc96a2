// The roles and verbs, and the variables by which one cudald speaks to those below it.
#pragma once

#include "link/link.h"
#include "settings.h"

// Set for the real linker: a link is repaired once.
#define INSIDE_VARIABLE "_CUDALD_INSIDE"
// The linker that clang would have run.
#define LINKER_VARIABLE "_CUDALD_LINKER"
// "text" or "json", under --explain.
#define EXPLAIN_VARIABLE "_CUDALD_EXPLAIN"
// A response file with the driver's command, under --explain.
#define ORIGIN_VARIABLE "_CUDALD_ORIGIN"
// A file to make in place of a status of 1, under --explain.
#define FAILURE_VARIABLE "_CUDALD_FAILURE"
// Set when nvcc has refused the user's line, so that there is no line as given to fall back on.
#define RETRY_VARIABLE "_CUDALD_RETRY"
// The folder for the record of each link, under --check.
#define RECORDS_VARIABLE "_CUDALD_RECORDS"

#define JSON_STYLE                                                                                 \
  (JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE)

bool name_is_linkers(const char *name);
// `name` is what cudald was called as, less its folder.
_Noreturn void role_driver(const char *name, Strings arguments);
_Noreturn void role_linker(const char *name, Strings arguments);
Linker linker_find(const char *name, const Line *line, const Settings *settings);

_Noreturn void verb_explain(const Link *link, const Verdict *verdict);
void check_record(const Link *link, const Verdict *verdict);
_Noreturn void verb_run(Strings command);
int verb_check(Strings command, bool as_json);
int verb_doctor(void);
int verb_help(void);

// The folder from which drivers call cudald back.
const char *hooks_folder(void);
// Makes drivers that start from now on look there.
void hooks_install(void);
bool folder_has_hooks(const char *folder);
// Takes every cudald's folder out of COMPILER_PATH again.
void hooks_remove(void);
// A real tool as the first words of a command. Ends the process if there is none.
Strings tool_command(const char *name, const char *setting);

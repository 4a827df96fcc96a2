// The verbs, and the account of a link that --explain and --check share.
#pragma once

#include "gpus.h"
#include "inspect/survey.h"
#include "shim.h"
#include "verbs/json.h"

// False if the report could not be written.
bool verb_explain(const Link *link, const Verdict *verdict, bool as_json);
// run.c
_Noreturn void verb_run(Strings command);
// `rule` is PROGRAM_RULE or LIBRARY_RULE.
_Noreturn void verb_run_rule(const char *rule, Strings command);
// Puts cudald behind every driver that the command will start.
void build_enter(const char *verb, Strings command);

int verb_check(Strings command, bool as_json);
int verb_doctor(bool as_json);
int verb_inspect(Strings paths, bool as_json);
int verb_slim(Strings paths);
int verb_help(void);

// output.c: flushes the standard output, and says so if some of it was lost.
bool verb_output_is_written(void);

// inspect_text.c and inspect_json.c
void surveys_print_text(PathSurveys surveys, const Destination *destination);
void surveys_print_json(PathSurveys surveys, const Destination *destination);

// record.c

typedef struct {
  const char *status; // in JSON
  const char *explained;
  // For one link and for several. NULL for an outcome that --check does not count as a fault.
  const char *checked, *checked_many;
} OutcomeWords;

extern const OutcomeWords outcome_words[LINK_FAILED + 1];

// `commands` are those of --explain, or NULL.
json_object *record_make(const Link *link, const Verdict *verdict, const Strings *commands);
// Leaves the record for a --check that is running above this link, if there is one.
void record_save(const Link *link, const Verdict *verdict);

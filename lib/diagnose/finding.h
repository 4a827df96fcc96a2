// What the diagnoses share. Many symbols with one cause are one finding, and make one message.
#pragma once

#include "diagnose/evidence.h"

#define DIAGNOSIS(name, stages) void diagnose_##name(const Evidence *evidence, Report *report);
#include "diagnose/diagnoses.def"
#undef DIAGNOSIS

// Past this many names, the rest go unexplained: each is a search of every CUDA input.
enum { MOST_EXAMINED = 200 };

#define report_error(report, ...) message_add(&(report)->messages, ERROR, __VA_ARGS__)
#define report_warning(report, kind, ...) warning_add(&(report)->messages, kind, __VA_ARGS__)

// Takes a name off the unexplained ones.
void report_explain(Report *report, Name name);

typedef struct {
  const void *cause;
  Name first;      // of the symbols
  Strings symbols; // demangled
  Strings files;   // that need them
  Table listed;    // the texts in both
} Finding;

typedef VEC(Finding) Findings;

// `file` may be NULL.
void findings_add(Findings *findings, const void *cause, Name name, const char *file);
// Groups the unexplained names for which `cause_of` gives a cause, and counts them as explained.
Findings findings_by_cause(const Evidence *evidence, Report *report,
                           const void *(*cause_of)(const Plan *plan, Name name));
// Starts the message "SYMBOLS PREDICATE". It is only a warning if the link has succeeded.
Message *finding_headline(const Evidence *evidence, Report *report, const Finding *finding,
                          const char *predicate);
// The same, with a line for the files that call them.
Message *finding_report(const Evidence *evidence, Report *report, const Finding *finding,
                        const char *predicate);
// One word or the other, by the number of symbols.
const char *finding_word(const Finding *finding, const char *one, const char *many);
// "a.o calls it", "a.o and b.o call them", where the verb is "call".
const char *finding_users(const Finding *finding, const char *verb);
// The file that needs the first symbol.
const Input *finding_referrer(const Evidence *evidence, const Finding *finding);
// The family of a name, if cudald has searched the toolkit's libraries for it. Otherwise NULL.
const Family *searched_family(const Plan *plan, Name name);
// The error for definitions that several files have. `specifier` is what would let each have its
// own.
void finding_report_duplicate(Report *report, const Finding *finding, const char *kind,
                              const char *specifier);
// Whether a file of the user's has that kernel or device variable, and no symbol for it that others
// can see. From CUDA 13, a shared library has such symbols only if it is compiled with this option.
bool input_hides_entity(Input *input, Name name);
#define EXPORT_ENTITIES "--device-entity-has-hidden-visibility=false"
// Whether a file, or any that the line names, has to do with CUDA, even if the link does not take
// it. The failure of any other link is the linker's own affair.
bool input_shows_cuda(const Input *input);
bool line_shows_cuda(const Plan *plan);

#include "diagnose/diagnose.h"

#include "diagnose/finding.h"
#include "toolkit/api/added.h"
#include "toolkit/api/removed.h"

#define DIAGNOSIS(name, stages) {diagnose_##name, stages},
static const struct {
  void (*run)(const Evidence *evidence, Report *report);
  unsigned stages;
} diagnoses[] = {
#include "diagnose/diagnoses.def"
};

// A linker puts a name after a quote or a colon. It ends at a quote, at a version, at a remark in
// square brackets, or with the line.
static Table read_mentions(const char *log) {
  Table mentions = {0};
  FOR_EACH (line, text_split(log, "\n")) {
    for (const char *at = line; *(at += strcspn(at, "`':"));) {
      bool is_scope = at[0] == ':' && at[1] != ' ';
      at += 1 + (at[1] == ' ');
      if (is_scope)
        continue;
      Bytes name = {(const uint8_t *)at, strcspn(at, "'@")};
      name.size -= bytes_find(name, bytes_of_string(" [-")).size;
      char *text = bytes_to_string(name);
      table_add(&mentions, text);
      free(text);
    }
  }
  return mentions;
}

// Only names that the real linker complains of: it may have dropped the code that needs the others.
// None if a library was not found, since that may be where they are.
static Names names_in_log(const Plan *plan, const char *log) {
  Names names = {0};
  if (plan->resolution->sources.has_missing || !strcasestr(log, "undefined"))
    return names;
  Table mentions = read_mentions(log);
  FOR_EACH (name, plan->resolution->undefined)
    if (names.count < MOST_EXAMINED && plan_lacks(plan, name) &&
        (table_has(&mentions, name_text(name)) ||
         table_has(&mentions, text_demangle(name_text(name)))))
      vec_push(&names, name);
  table_free(&mentions);
  return names;
}

// A name that only looks like one of NVIDIA's may be defined by the program that loads the output.
static bool is_nvidias(const Plan *plan, Name name) {
  return removal_of_symbol(name_text(name)) || release_that_added(name_text(name)) ||
         plan_family_of(plan, name);
}

static Names names_in_output(const Plan *plan, const Output *output) {
  Names names =
      FILTER(name, output->undefined_cuda, plan_lacks(plan, name) && is_nvidias(plan, name));
  if (!plan_involves_cuda(plan))
    return names;
  FOR_EACH (name, output->undefined_others)
    if (names.count < MOST_EXAMINED && plan_lacks(plan, name))
      vec_push(&names, name);
  return names;
}

Report diagnose(Evidence evidence) {
  Report report = {0};
  if (evidence.log)
    report.names = names_in_log(evidence.plan, evidence.log);
  if (evidence.output)
    report.names = names_in_output(evidence.plan, evidence.output);
  report.unexplained = report.names;
  for (size_t row = 0; row < COUNT_OF(diagnoses); row++)
    if (diagnoses[row].stages & evidence.stage)
      diagnoses[row].run(&evidence, &report);
  return report;
}

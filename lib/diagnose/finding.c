#include "diagnose/finding.h"

#include "toolkit/glance.h"

void report_explain(Report *report, Name name) {
  report->unexplained = FILTER(other, report->unexplained, other != name);
}

void findings_add(Findings *findings, const void *cause, Name name, const char *file) {
  Finding *finding = FIND(each, *findings, each->cause == cause);
  if (!finding)
    vec_push(findings, (Finding){cause, .first = name});
  finding = finding ? finding : &vec_last(*findings);
  const char *symbol = text_demangle(name_text(name));
  if (table_add(&finding->listed, symbol))
    vec_push(&finding->symbols, symbol);
  if (file && table_add(&finding->listed, file))
    vec_push(&finding->files, file);
}

Findings findings_by_cause(const Evidence *evidence, Report *report,
                           const void *(*cause_of)(const Plan *plan, Name name)) {
  Findings findings = {0};
  FOR_EACH (name, report->unexplained) {
    const void *cause = cause_of(evidence->plan, name);
    if (!cause)
      continue;
    const Input *referrer = resolution_binding(evidence->plan->resolution, name).referrer;
    findings_add(&findings, cause, name, referrer->name);
    report_explain(report, name);
  }
  return findings;
}

Message *finding_headline(const Evidence *evidence, Report *report, const Finding *finding,
                          const char *predicate) {
  return report_warning(report, evidence->output ? WARN_UNDEFINED_NAME : WARN_NONE, "%s %s",
                        strings_summary(finding->symbols), predicate);
}

Message *finding_report(const Evidence *evidence, Report *report, const Finding *finding,
                        const char *predicate) {
  Message *message = finding_headline(evidence, report, finding, predicate);
  message_line(message, "%s", finding_users(finding, "call"));
  return message;
}

const char *finding_word(const Finding *finding, const char *one, const char *many) {
  return finding->symbols.count == 1 ? one : many;
}

const char *finding_users(const Finding *finding, const char *verb) {
  return format("%s %s%s %s",
                finding->files.count ? strings_summary(finding->files) : "device code", verb,
                finding->files.count > 1 ? "" : "s", finding_word(finding, "it", "them"));
}

const Input *finding_referrer(const Evidence *evidence, const Finding *finding) {
  return resolution_binding(evidence->plan->resolution, finding->first).referrer;
}

const Family *searched_family(const Plan *plan, Name name) {
  const Family *family = plan->settings->add_libraries ? family_of_symbol(name_text(name)) : NULL;
  return family && plan_catalog(plan) && !text_starts(name_text(name), REGISTER_PREFIX) ? family
                                                                                        : NULL;
}

void finding_report_duplicate(Report *report, const Finding *finding, const char *kind,
                              const char *specifier) {
  const char *it = finding_word(finding, "it", "them");
  Message *message = report_error(report, "%s%s %s %s defined more than once", kind,
                                  finding_word(finding, "", "s"), strings_summary(finding->symbols),
                                  finding_word(finding, "is", "are"));
  message_line(message, "%s", finding_users(finding, "define"));
  message_line(message, "fix: define %s in one file and declare %s%s in the others, or make %s %s",
               it, it, text_ends(kind, "variable") ? " extern" : "", it, specifier);
}

bool input_hides_entity(Input *input, Name name) {
  return input->cuda && !family_of_input(input) && !symbols_find(input->symbols, name) &&
         cuda_has_entity(input, name);
}

bool input_shows_cuda(const Input *input) {
  return input->cuda || family_of_input(input) ||
         (input->kind == INPUT_SHARED && file_shows_cuda(input->path));
}

bool line_shows_cuda(const Plan *plan) {
  return plan_involves_cuda(plan) ||
         ANY(each, plan->resolution->sources.list, each->input && input_shows_cuda(each->input));
}

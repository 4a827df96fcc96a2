// Compilers disagree on how to mangle a template whose parameters depend on one another, as with
// enable_if. From version 18, clang also writes the type of such a parameter, after "Tn". nvcc
// rewrites that type's expression before its host compiler sees it, so even one clang then gives
// two names.
#include "diagnose/names/twins.h"

static const char *find_parameter_type(const char *name) {
  for (const char *at = name; (at = strstr(at, "Tn")); at++)
    if (at[2] && strchr("NPTD", at[2]))
      return at;
  return NULL;
}

// The other name has a type of its own there, or only the value, which starts with L.
static bool differs_at_parameter(const char *name, const char *other) {
  const char *type = find_parameter_type(name);
  size_t length = type ? (size_t)(type - name) : 0;
  return type && strncmp(name, other, length) == 0 && text_matches(other + length, "Tn* L*");
}

static const char *without_scopes(const char *name) {
  return strings_join(text_split(text_replace(text_demangle(name), "std::", ""), ":() "), "");
}

static bool differs_in_condition(const char *name, const char *other) {
  const char *condition = strstr(name, "9enable_ifI");
  return condition && strncmp(name, other, (size_t)(condition - name)) == 0 &&
         text_equal(without_scopes(name), without_scopes(other));
}

static bool are_alike(const char *missing, const char *defined) {
  return differs_at_parameter(missing, defined) || differs_at_parameter(defined, missing) ||
         differs_in_condition(missing, defined);
}

void diagnose_template_mangling(const Evidence *evidence, Report *report) {
  Twins twins = twins_find(evidence, report, (Likeness){.are_alike = are_alike});
  FOR_EACH (finding, twins.findings) {
    const Input *definer = finding->cause, *referrer = finding_referrer(evidence, finding);
    const char *what =
        format("%s mangled otherwise in %s", finding_word(finding, "is", "are"), definer->name);
    Message *message = finding_report(evidence, report, finding, what);
    bool is_from_new_clang =
        find_parameter_type(name_text(finding->first)) ||
        ANY(each, definer->symbols,
            differs_at_parameter(name_text(each->name), name_text(finding->first)));
    message_line(message,
                 "the compilers of the two files spell this template's conditions differently");
    if (is_from_new_clang)
      message_line(message,
                   "fix: give clang -fclang-abi-compat=17 for both %s and %s; through nvcc, write "
                   "-Xcompiler before it",
                   referrer->name, definer->name);
    else
      message_line(message, "fix: compile both with one compiler, as with nvcc -x cu, or move the "
                            "template's definition into its header");
  }
}

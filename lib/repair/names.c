// A function that has its C name on one side and its C++ name on the other is bridged with a jump.
#include "repair/repairs.h"

enum { MOST_LISTED = 8 };

static void add_bridge(Plan *plan, const Mismatch *mismatch) {
  if (!plan->bridge)
    plan->bridge = plan_add_first(plan, NULL, input_make("the bridge between C and C++"));
  Symbols *symbols = &plan->bridge->stand_in->symbols;
  vec_push(symbols, (Symbol){mismatch->missing, SYMBOL_DEFINED | SYMBOL_HIDDEN});
  vec_push(symbols, (Symbol){mismatch->target, 0});
  vec_push(&plan->bridges, (Bridge){mismatch->missing, mismatch->target});
  const char *target = text_demangle(name_text(mismatch->target));
  bool cxx_defines = text_starts(name_text(mismatch->target), "_Z");
  const char *function = cxx_defines ? target : text_demangle(name_text(mismatch->missing));
  plan_record(plan, format("bind the name to %s in %s", target, mismatch->definer->name),
              name_text(mismatch->missing), mismatch->referrer->name,
              format("declare %s as extern \"C\" in %s", function, mismatch_cxx_source(mismatch)));
}

bool apply_names(Plan *plan) {
  if (!plan_must_be_complete(plan) || plan->resolution->sources.has_missing)
    return false;
  Message *message = NULL;
  size_t count = 0;
  FOR_EACH (mismatch, plan_mismatches(plan)) {
    if (mismatch->obstacle)
      continue;
    add_bridge(plan, mismatch);
    message =
        message ? message
                : plan_warn(plan, WARN_BRIDGED_NAMES, "bridged a mismatch between C and C++ names");
    if (count++ < MOST_LISTED)
      message_line(message, "%s", mismatch_describe(mismatch));
  }
  if (!message)
    return false;
  if (count > MOST_LISTED)
    message_line(message, "and %zu more", count - MOST_LISTED);
  message_line(message, "the return type cannot be checked");
  message_line(message, "fix: %s",
               count == 1 ? vec_last(plan->repairs).advice
                          : "declare them extern \"C\" on the C++ side");
  return true;
}

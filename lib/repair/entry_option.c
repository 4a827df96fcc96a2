// gcc and ld read an option of nvcc's such as -expt-relaxed-constexpr as -e and a name. The linker
// only warns that it cannot find that entry point, and the program crashes as it starts.
#include "line/nvcc.h"
#include "repair/repairs.h"

static bool is_misread(const Plan *plan, const char *word) {
  return text_matches(word, "-e?*") && nvcc_option_of(word) &&
         !resolution_binding(plan->resolution, name_of(word + strlen("-e"))).definer;
}

// A driver hands it on as two words.
static const char *misread_word(const Plan *plan, const Item *item) {
  if (item->kind == ITEM_OPTION && item->words.count &&
      is_misread(plan, strings_join(item->words, "")))
    return strings_join(item->words, "");
  return FIND(word, item->leading_options, is_misread(plan, word));
}

// A shared library needs no entry point.
bool detect_entry_option(const Plan *plan) {
  return !plan->line.is_shared && ANY(item, plan->line.items, misread_word(plan, item));
}

bool apply_entry_option(Plan *plan) {
  if (!detect_entry_option(plan))
    return false;
  Item *item = FIND(each, plan->line.items, misread_word(plan, each));
  const char *word = misread_word(plan, item);
  Message *message =
      plan_warn(plan, WARN_DROPPED_OPTION, "dropped %s, which is an option of nvcc's", word);
  message_line(message,
               "the linker takes it for an entry point, and the program would crash as it starts");
  message_line(message, "fix: keep nvcc's options off the link line");
  plan_record(plan, format("drop %s", word), NULL, NULL, format("remove %s", word));
  if (strings_contain(item->leading_options, word))
    item->leading_options = FILTER(each, item->leading_options, !text_equal(each, word));
  else
    item->words = (Strings){0};
  return true;
}

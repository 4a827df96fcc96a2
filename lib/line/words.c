// A line back to words.
#include "line/line.h"

const char *item_spelling(const Item *item) {
  if (item->kind == ITEM_LIBRARY)
    return concat("-l", item->name, NULL);
  return text_matches(item->name, "[-@]?*") && !item->leading_options.count
             ? concat("./", item->name, NULL)
             : item->name;
}

Strings state_change(State from, State to) {
  Strings words = {0};
  if (from.lib && from.lib != to.lib)
    vec_push(&words, "--end-lib");
  if (from.group && from.group != to.group)
    vec_push(&words, "--end-group");
  if (from.is_static != to.is_static)
    vec_push(&words, to.is_static ? "-Bstatic" : "-Bdynamic");
  if (from.whole_archive != to.whole_archive)
    vec_push(&words, to.whole_archive ? "--whole-archive" : "--no-whole-archive");
  if (from.as_needed != to.as_needed)
    vec_push(&words, to.as_needed ? "--as-needed" : "--no-as-needed");
  if (from.copy_needed != to.copy_needed)
    vec_push(&words, to.copy_needed ? "--copy-dt-needed-entries" : "--no-copy-dt-needed-entries");
  if (from.format != to.format)
    vec_push(&words, concat("--format=", to.format ? to.format : "default", NULL));
  if (to.group && to.group != from.group)
    vec_push(&words, "--start-group");
  if (to.lib && to.lib != from.lib)
    vec_push(&words, "--start-lib");
  return words;
}

Strings line_words(const Line *line) {
  Strings words = {0};
  State state = {0};
  FOR_EACH (item, line->items) {
    if (item->kind != ITEM_OPTION || item->sets_state) {
      vec_append(&words, state_change(state, item->state));
      state = item->state;
    }
    vec_append(&words, item->leading_options);
    if (item_is_input(item))
      vec_push(&words, item_spelling(item));
    else
      vec_append(&words, item->words);
    state.is_static |= item->sets_static;
  }
  // mold takes the kind of program from the last -Bstatic or -Bdynamic.
  State last = line->last_state;
  last.group = last.lib = 0;
  vec_append(&words, state_change(state, last));
  vec_append(&words, line->trailing_options);
  return words;
}

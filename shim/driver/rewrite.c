// Carries the repairs of an ld line back to the driver's command that made it. The inputs are taken
// out of the command and written again at its end, as the repaired line has them.
#include "base/file.h"
#include "driver/driver.h"
#include "driver/line.h"

typedef struct {
  Strings command;
  Table users; // by spelling: the inputs and scripts that the command names
  bool is_nvcc;
} Rewrite;

static void add_for_linker(Rewrite *rewrite, Strings words) {
  bool has_comma = strchr(strings_join(words, ""), ',');
  if (words.count && !has_comma && !rewrite->is_nvcc)
    vec_push(&rewrite->command, format("-Wl,%s", strings_join(words, ",")));
  else
    FOR_EACH (word, words)
      vec_append(&rewrite->command, STRINGS("-Xlinker", word));
}

static bool has_option(const Line *line, const Item *option) {
  const char *text = strings_command(option->words);
  return ANY(item, line->items,
             item->words.count == option->words.count &&
                 text_equal(strings_command(item->words), text));
}

// What the option gives to the linker, or nothing.
static Strings for_linker(const Rewrite *rewrite, const char *word, DriverOption option) {
  if (text_starts(word, "-Wl,"))
    return text_split(strchr(word, ','), ",");
  if (!option.value || !text_matches(option.name, "-Xlinker -l -T"))
    return (Strings){0};
  Strings values = rewrite->is_nvcc ? text_split(option.value, ",") : STRINGS(option.value);
  const char *prefix = text_equal(option.name, "-Xlinker") ? "" : option.name;
  return MAP(Strings, value, values, concat(prefix, value, NULL));
}

// A word is an input if the linker got it. Otherwise it is a source, or an option's value.
static Strings take_linker_words(Rewrite *rewrite, Strings words, const Table *given) {
  Strings taken = {0};
  bool has_language = false, is_driver = true;
  for (size_t i = 0; i < words.count;) {
    const char *word = words.at[i];
    is_driver = i == 0 || (is_driver && driver_word_is_program(word));
    rewrite->is_nvcc |= is_driver && text_equal(path_name(word), "nvcc");
    DriverOption option =
        *word == '-' ? driver_option_read(words, i, rewrite->is_nvcc) : (DriverOption){"", NULL, 1};
    if (text_equal(option.name, "-x") && option.value)
      has_language = !text_equal(option.value, "none");
    Strings passed = table_has(given, word) ? STRINGS(word) : for_linker(rewrite, word, option);
    vec_append(&taken, passed);
    for (size_t end = i + option.length; i < end; i++)
      if (!passed.count)
        vec_push(&rewrite->command, words.at[i]);
  }
  if (has_language && !rewrite->is_nvcc)
    vec_append(&rewrite->command, STRINGS("-x", "none"));
  return taken;
}

static void take_inputs_out(Rewrite *rewrite, Strings words, const Line *given,
                            const Line *repaired) {
  Table files = {0};
  FOR_EACH (item, given->items)
    if (item->kind == ITEM_FILE)
      table_set(&files, item->name, item);
  Line line = line_parse(settings_remove(take_linker_words(rewrite, words, &files)));
  FOR_EACH (item, line.items) {
    if (item->kind != ITEM_OPTION) {
      table_set(&rewrite->users, item_spelling(item), item);
      continue;
    }
    add_for_linker(rewrite, item->leading_options);
    bool is_dropped = line_parse(item->words).run_paths.count && has_option(given, item) &&
                      !has_option(repaired, item);
    if (!item->sets_state && !is_dropped)
      add_for_linker(rewrite, item->words);
  }
  add_for_linker(rewrite, line.trailing_options);
}

// nvcc moves options away from the inputs, and puts them all in one group anyway.
static void change_state(Rewrite *rewrite, State *state, State to) {
  if (!rewrite->is_nvcc)
    add_for_linker(rewrite, state_change(*state, to));
  *state = to;
}

Strings driver_line_rewrite(Strings command, const Line *given, const Line *repaired) {
  Rewrite rewrite = {0};
  take_inputs_out(&rewrite, command, given, repaired);
  Table drivers_own = {0};
  State first = {0};
  FOR_EACH (item, given->items) {
    if (item->kind == ITEM_OPTION || table_get(&rewrite.users, item_spelling(item)))
      continue;
    first = drivers_own.entries ? first : item->state;
    table_set(&drivers_own, item_spelling(item), item);
  }

  State state = first;
  FOR_EACH (item, repaired->items) {
    const char *spelling = item->kind == ITEM_OPTION ? NULL : item_spelling(item);
    if (!spelling && item->added)
      add_for_linker(&rewrite, item->words);
    if (!spelling || (!item->added && table_get(&drivers_own, spelling)))
      continue;
    if (rewrite.is_nvcc && item->stand_in && item->added && item_is_input(item))
      strings_add_once(&rewrite.command, "-nodlink");
    change_state(&rewrite, &state, item->state);
    const Item *users = item->added ? NULL : table_get(&rewrite.users, spelling);
    Strings words = users ? strings_from(users->leading_options, 0) : (Strings){0};
    vec_append(&words, item_is_input(item) ? STRINGS(spelling) : item->words);
    if (words.count > 1 || !item_is_input(item) ||
        (rewrite.is_nvcc && !text_matches(spelling, "-l* *.o *.a *.so")))
      add_for_linker(&rewrite, words);
    else
      vec_push(&rewrite.command, spelling);
  }
  change_state(&rewrite, &state, first);
  return rewrite.command;
}

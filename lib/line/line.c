#include "line/line.h"

#include "base/file.h"
#include "line/options.h"

typedef struct {
  Line line;
  State state;
  VEC(State) pushed;
  unsigned group_depth;
  Strings unknown; // options that wait for the item after them
} Parser;

Item *item_file(const char *path, State state) {
  return XDUP(Item, (&(Item){.kind = ITEM_FILE, .name = path, .state = state}));
}

Item *item_option(Strings words) {
  return XDUP(Item, (&(Item){.kind = ITEM_OPTION, .words = words}));
}

bool item_is_input(const Item *item) {
  return item->kind == ITEM_FILE || item->kind == ITEM_LIBRARY;
}

bool item_is_value(const Item *item) {
  return item->kind == ITEM_FILE && item->leading_options.count && !item->stand_in &&
         !file_is_regular(item->name);
}

void item_set_path(Item *item, const char *path) {
  if (item->words.count) {
    item->words = strings_from(item->words, 0);
    const char *last = vec_last(item->words);
    vec_last(item->words) = format("%.*s%s", (int)(strlen(last) - strlen(item->name)), last, path);
  }
  item->name = path;
}

// For a map, GNU ld puts the output's path in place of a %, and takes a folder to mean a file in it
// that is named after the output.
Strings item_written_paths(const Item *item, const char *output) {
  if (!item->writes_file)
    return (Strings){0};
  const char *name = item->name, *mark = strchr(name, '%');
  if (item->writes_map && mark)
    return STRINGS(
        name, format("%.*s%s%s", (int)(mark - name), name, output, mark[1] ? mark + 1 : ".map"));
  if (item->writes_map && file_is_folder(name))
    return STRINGS(path_join(name, format("%s.map", path_name(output))));
  return STRINGS(name);
}

static void pop_state(Parser *parser) {
  if (!parser->pushed.count)
    return;
  State saved = parser->pushed.at[--parser->pushed.count];
  saved.group = parser->state.group;
  saved.lib = parser->state.lib;
  saved.format = parser->state.format;
  parser->state = saved;
}

// Returns false if the option is not about the state alone.
static bool change_state(Parser *parser, Option option) {
  State *state = &parser->state;
  switch (option.meaning) {
  case OPTION_STATIC:
  case OPTION_DYNAMIC:
    state->is_static = option.meaning == OPTION_STATIC;
    return true;
  case OPTION_SEARCH_KIND:
    state->is_static = text_equal(option.value, "archive");
    return true;
  case OPTION_WHOLE:
  case OPTION_NO_WHOLE:
    state->whole_archive = option.meaning == OPTION_WHOLE;
    return true;
  case OPTION_AS_NEEDED:
  case OPTION_NO_AS_NEEDED:
    state->as_needed = option.meaning == OPTION_AS_NEEDED;
    return true;
  case OPTION_COPY_NEEDED:
  case OPTION_NO_COPY_NEEDED:
    state->copy_needed = option.meaning == OPTION_COPY_NEEDED;
    return true;
  case OPTION_FORMAT:
    state->format = text_matches(option.value, "default elf*") ? NULL : option.value;
    return true;
  case OPTION_START_GROUP:
    if (parser->group_depth++ == 0)
      state->group = ++parser->line.groups;
    return true;
  case OPTION_END_GROUP:
    if (parser->group_depth && --parser->group_depth == 0)
      state->group = 0;
    return true;
  case OPTION_START_LIB:
  case OPTION_END_LIB:
    state->lib = option.meaning == OPTION_START_LIB ? ++parser->line.groups : 0;
    return true;
  case OPTION_PUSH:
    vec_push(&parser->pushed, *state);
    return true;
  case OPTION_POP:
    pop_state(parser);
    return true;
  default:
    return false;
  }
}

static void note_flags(Line *line, Option option) {
  Meaning meaning = option.meaning;
  line->is_question |= meaning == OPTION_QUESTION;
  line->is_incomplete |= meaning == OPTION_INCOMPLETE;
  line->is_relocatable |= meaning == OPTION_RELOCATABLE;
  line->is_shared |= meaning == OPTION_SHARED;
  line->has_unmodelled |= meaning == OPTION_UNMODELLED;
  line->excludes_libraries |= meaning == OPTION_EXCLUDE_LIBRARIES;
  line->exports_all |= meaning == OPTION_EXPORT || meaning == OPTION_EXPORT_LIST;
  line->forbids_undefined |= meaning == OPTION_NO_UNDEFINED ||
                             (meaning == OPTION_KEYWORD && text_equal(option.value, "defs"));
  line->pads_run_path |= meaning == OPTION_RUN_PATH && text_matches(option.value, "*: *::*");
  if (meaning == OPTION_OLD_TAGS || meaning == OPTION_NEW_TAGS) {
    line->has_old_tags = meaning == OPTION_OLD_TAGS;
    line->chooses_tags = true;
  }
  if (meaning == OPTION_DEPENDENT_LIBRARIES || meaning == OPTION_NO_DEPENDENT_LIBRARIES)
    line->skips_dependent_libraries = meaning == OPTION_NO_DEPENDENT_LIBRARIES;
  if (meaning == OPTION_GC || meaning == OPTION_NO_GC)
    line->collects_garbage = meaning == OPTION_GC;
}

// The last option on each matter wins.
static void note_undefined_names(UndefinedNames *asked, Option option) {
  Meaning meaning = option.meaning;
  if (meaning == OPTION_UNRESOLVED) {
    asked->of_objects = text_matches(option.value, "ignore-all ignore-in-object-files");
    asked->of_libraries = text_matches(option.value, "ignore-all ignore-in-shared-libs");
  } else if (meaning == OPTION_KEYWORD && text_matches(option.value, "defs undefs")) {
    asked->of_objects = text_equal(option.value, "undefs");
  } else if (meaning == OPTION_NO_UNDEFINED) {
    asked->of_objects = false;
  } else if (meaning == OPTION_ALLOW_IN_LIBRARIES || meaning == OPTION_FORBID_IN_LIBRARIES) {
    asked->of_libraries = meaning == OPTION_ALLOW_IN_LIBRARIES;
  } else if (meaning == OPTION_WARN_UNDEFINED || meaning == OPTION_ERROR_UNDEFINED) {
    asked->only_warns = meaning == OPTION_WARN_UNDEFINED;
  } else if (meaning == OPTION_IGNORE_NAME) {
    vec_push(&asked->names, option.value);
  }
}

static void note_value(Line *line, Meaning meaning, const char *value) {
  if (meaning == OPTION_OUTPUT)
    line->output = value;
  else if (meaning == OPTION_DEPENDENCY_FILE)
    line->dependency_file = value;
  else if (meaning == OPTION_SYSROOT)
    line->sysroot = value;
  else if (meaning == OPTION_USE_LINKER)
    line->use_linker = value;
  else if (meaning == OPTION_SEARCH)
    vec_push(&line->search_folders, value);
  else if (meaning == OPTION_SYMBOLS_OR_RUN_PATH && file_is_regular(value))
    line->has_unmodelled = true;
  else if (meaning == OPTION_SYMBOLS_OR_RUN_PATH || meaning == OPTION_RUN_PATH)
    vec_append(&line->run_paths, text_split(value, ":"));
  else if (meaning == OPTION_LINK_PATH)
    vec_append(&line->link_paths, text_split(value, ":"));
  else if (meaning == OPTION_UNDEFINED)
    vec_push(&line->undefined, value);
  else if (meaning == OPTION_WRAP)
    vec_push(&line->wrapped, value);
  Strings sides = meaning == OPTION_DEFINE ? text_split(value, "=+- ") : (Strings){0};
  for (size_t i = 0; i < sides.count; i++)
    vec_push(i ? &line->undefined : &line->defined, sides.at[i]);
}

static void add_item(Parser *parser, Item *item) {
  item->state = parser->state;
  item->leading_options = parser->unknown;
  parser->unknown = (Strings){0};
  vec_push(&parser->line.items, item);
}

static Item *option_item(Option option, const char *const *words) {
  Item *item = item_option(option.length == 1 ? STRINGS(words[0]) : STRINGS(words[0], words[1]));
  Meaning meaning = option.meaning;
  if (meaning == OPTION_LIBRARY || meaning == OPTION_SCRIPT)
    item->kind = meaning == OPTION_LIBRARY ? ITEM_LIBRARY : ITEM_SCRIPT_OPTION;
  item->name = option.value;
  // -static also says what kind of program to make, so it stays where it is.
  item->sets_static = meaning == OPTION_ALL_STATIC;
  item->names_output = meaning == OPTION_OUTPUT;
  item->writes_map = meaning == OPTION_MAP;
  item->writes_file =
      item->writes_map || meaning == OPTION_SIDE_OUTPUT || meaning == OPTION_DEPENDENCY_FILE;
  item->reads_file =
      meaning == OPTION_SIDE_INPUT || meaning == OPTION_EXPORT_LIST || meaning == OPTION_SCRIPT;
  return item;
}

static bool opens_or_closes(Meaning meaning) {
  return meaning == OPTION_START_GROUP || meaning == OPTION_END_GROUP ||
         meaning == OPTION_START_LIB || meaning == OPTION_END_LIB || meaning == OPTION_PUSH ||
         meaning == OPTION_POP;
}

// An option such as -Bstatic is as a rule no item: it is written again from the states of the
// inputs. But one that follows an unknown option may really be that option's value, and so must
// stay right behind it. It is then written twice, which does no harm.
//
// To write --start-group or its like twice would. So those are taken to be no value, and the
// unknown option gets an empty item to stand before.
static void keep_state_option(Parser *parser, Option option, const char *const *words) {
  if (opens_or_closes(option.meaning)) {
    add_item(parser, item_option((Strings){0}));
    return;
  }
  Item *item = option_item(option, words);
  item->sets_state = true;
  add_item(parser, item);
}

static void add_option(Parser *parser, Option option, const char *const *words) {
  note_flags(&parser->line, option);
  note_undefined_names(&parser->line.may_be_undefined, option);
  note_value(&parser->line, option.meaning, option.value);
  parser->state.is_static |= option.meaning == OPTION_ALL_STATIC;
  if (option.may_take_next)
    vec_push(&parser->unknown, words[0]);
  else if (!change_state(parser, option))
    add_item(parser, option_item(option, words));
  else if (parser->unknown.count)
    keep_state_option(parser, option, words);
}

Line line_parse(Strings words) {
  Parser parser = {.line = {.output = "a.out", .sysroot = ""}};
  for (size_t at = 0; at < words.count;) {
    if (words.at[at][0] != '-' || !words.at[at][1]) {
      add_item(&parser, item_file(words.at[at++], parser.state));
      continue;
    }
    Option option = option_read(words, at);
    add_option(&parser, option, words.at + at);
    at += option.length;
  }
  parser.line.trailing_options = parser.unknown;
  parser.line.last_state = parser.state;
  return parser.line;
}

bool line_is_final_link(const Line *line) {
  return !line->is_question && !line->is_incomplete && !line->is_relocatable &&
         ANY(item, line->items, item->kind != ITEM_OPTION);
}

Line line_copy(const Line *line) {
  Line copy = *line;
  copy.items = MAP(Items, item, line->items, XDUP(Item, item));
  copy.run_paths = strings_from(line->run_paths, 0);
  return copy;
}

void line_replace(Line *line, const Item *item, Items replacements) {
  Item *first = replacements.count ? replacements.at[0] : item_option((Strings){0});
  first->leading_options = item->leading_options;
  for (size_t at = 0; at < line->items.count; at++) {
    if (line->items.at[at] != item)
      continue;
    line->items.at[at] = first;
    for (size_t i = 1; i < replacements.count; i++)
      vec_insert(&line->items, at + i, replacements.at[i]);
    return;
  }
}

void line_divert(Line *line, const char *path, const char *(*divert)(const char *path)) {
  bool names_output = false;
  FOR_EACH (item, line->items) {
    names_output |= item->names_output;
    if (item->names_output) {
      item_set_path(item, path);
    } else if (item->writes_file && divert) {
      Strings paths = item_written_paths(item, line->output);
      item_set_path(item, divert(vec_last(paths)));
    }
  }
  if (!names_output)
    vec_push(&line->items, item_option(STRINGS("-o", path)));
}

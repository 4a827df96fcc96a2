#include "plan/edit.h"

#include "base/file.h"

const char *plan_compiler_file(Plan *plan, const char *name) {
  const char *path = table_get(&plan->facts->compiler_files, name);
  if (!path)
    strings_add_once(&plan->questions, name);
  return path && *path ? path : NULL;
}

Item *plan_add_option(Plan *plan, Strings words) {
  Item *item = item_option(words);
  item->added = true;
  vec_push(&plan->line.items, item);
  return item;
}

static bool is_file_like(const Item *item, const char *patterns) {
  return item->kind == ITEM_FILE && item->name && text_matches(path_name(item->name), patterns);
}

// A user's object may have such a name too. The compiler's define only names that C reserves.
static bool is_compilers_object(const Item *item, const char *patterns) {
  Input *input = is_file_like(item, patterns) ? input_open(item->name) : NULL;
  return input && ALL(symbol, input_load(input)->symbols,
                      !symbol_is_defined(symbol) ||
                          text_matches(name_text(symbol->name), "_[!Z]* data_start"));
}

bool item_is_end_file(const Item *item) {
  return is_compilers_object(item,
                             "crtend.o crtend[ST].o crtn.o crtoffloadend.o clang_rt.crtend*.o");
}

static bool is_start_file(const Item *item) {
  return is_compilers_object(item, "crt[01i].o [SMgr]crt[01].o grcrt1.o crtbegin.o crtbegin[ST].o "
                                   "clang_rt.crtbegin*.o");
}

static bool is_drivers_own(const Item *item) {
  return item_is_end_file(item) || is_start_file(item) ||
         is_compilers_object(item, "crtfastmath.o crtprec[0-9][0-9].o crtoffload*.o") ||
         is_file_like(item, "libgcc.a libclang_rt.builtins*") ||
         (item->kind == ITEM_LIBRARY && !item->added &&
          text_matches(item->name, "c gcc gcc_s gcc_eh unwind"));
}

Item *item_standing_for(Input *input, State state) {
  Item *item = item_file(NULL, state);
  item->stand_in = input;
  return item;
}

Item *plan_add_first(Plan *plan, const char *path, Input *stand_in) {
  Items items = plan->line.items;
  size_t at = 0;
  while (at < items.count && (!item_is_input(items.at[at]) || item_is_value(items.at[at]) ||
                              is_start_file(items.at[at]) || items.at[at] == plan->registration))
    at++;
  State next = at < items.count ? items.at[at]->state : plan->line.last_state;
  Item *item = item_file(path, (State){.is_static = next.is_static, .as_needed = next.as_needed});
  item->stand_in = stand_in;
  item->added = true;
  vec_insert(&plan->line.items, at, item);
  return item;
}

// Added libraries need one another in any order, so they share a group.
void plan_add_last(Plan *plan, Item *item) {
  Items items = plan->line.items;
  size_t at = items.count;
  while (at > 0 && (!item_is_input(items.at[at - 1]) || is_drivers_own(items.at[at - 1])))
    at--;
  unsigned group = at ? items.at[at - 1]->state.group : 0;
  item->state.group = group ? group : ++plan->line.groups;
  item->added = true;
  vec_insert(&plan->line.items, at, item);
}

void plan_add_library(Plan *plan, const Library *library, const char *symbol, const Input *file) {
  plan_add_last(plan, item_file(library->path, (State){.is_static = plan_is_static(plan)}));
  bool has_plain_name = library->is_static || text_ends(library->path, ".so");
  const char *option =
      has_plain_name ? format("-l%s", library->name) : format("-l:%s", path_name(library->path));
  plan_record(plan, format("add %s", library->path), symbol, file->name,
              format("add %s %s after the objects",
                     text_quote(format("-L%s", path_folder(library->path))), option));
}

bool plan_has_added(const Plan *plan, const char *path) {
  return ANY(item, plan->line.items, item->added && item->name && text_equal(item->name, path));
}

Item *item_of_source(const Source *source) {
  const char *library = text_after(source->name, "-l");
  Item *item = item_file(library         ? library
                         : source->input ? source->input->path
                                         : source->name,
                         source->state);
  item->kind = library ? ITEM_LIBRARY : ITEM_FILE;
  return item;
}

// If a script named the source, the line names the script's inputs itself, after a copy of the
// script that has its other commands.
void plan_replace_source(Plan *plan, const Source *source, Items replacements) {
  Items items = {0};
  Input *remainder = sources_script_remainder(&plan->resolution->sources, source->item);
  if (remainder &&
      (source->item->kind == ITEM_SCRIPT_OPTION || script_has_effect(&remainder->script))) {
    Item *item = item_standing_for(remainder, source->item->state);
    if (source->item->kind == ITEM_SCRIPT_OPTION)
      *item = (Item){ITEM_SCRIPT_OPTION, source->item->words, source->item->name,
                     .state = item->state, .stand_in = remainder};
    vec_push(&items, item);
  }
  FOR_EACH (sibling, plan->resolution->sources.list) {
    if (sibling->item != source->item)
      continue;
    if (sibling == source)
      vec_append(&items, replacements);
    else if (!sibling->is_startup)
      vec_push(&items, item_of_source(sibling));
    if (sibling->state.group > plan->line.groups)
      plan->line.groups = sibling->state.group;
  }
  line_replace(&plan->line, source->item, items);
}

void plan_replace_with_library(Plan *plan, const Source *source, const Library *library) {
  Item *item = item_file(library->path, source->state);
  item->state.is_static &= library->is_static;
  item->added = true;
  plan_replace_source(plan, source, (Items){&item, 1, 1});
}

// An ld line as data. Options that only change how later inputs are read, such as -Bstatic or
// --start-group, are not items: each input carries the state it stands under, so inputs can be
// moved and added freely, and the options are written again where the state changes.
#pragma once

#include "base/text.h"

typedef struct {
  bool is_static, whole_archive, as_needed, copy_needed;
  unsigned group;     // a number for each --start-group; 0 outside one
  unsigned lib;       // the same for --start-lib
  const char *format; // from -b; NULL for the default
} State;

typedef enum { ITEM_OPTION, ITEM_FILE, ITEM_LIBRARY, ITEM_SCRIPT_OPTION } ItemKind;

typedef struct {
  ItemKind kind;
  Strings words;    // of an option
  const char *name; // a path, what follows -l, or an option's value
  // Unknown options that stand right before the item. It may be a value of theirs, and no input or
  // option at all, so they go wherever it goes.
  Strings leading_options;
  State state;
  bool sets_static, sets_state; // of an option that stays on the line though it changes the state
  bool names_output, writes_file, reads_file; // of an option whose value is a path
  bool writes_map;
  bool added; // by a repair

  // An input that has no file of its own yet, or NULL. `name` is set once it has one.
  struct Input *stand_in;
} Item;

typedef VEC(Item *) Items;

// The names that the line asks the linker to leave undefined without an error.
typedef struct {
  bool of_objects, of_libraries;
  bool only_warns; // of any
  Strings names;
} UndefinedNames;

typedef struct {
  Items items;
  Strings trailing_options; // unknown ones that end the line, and must go on ending it
  State last_state;
  unsigned groups;

  const char *output, *dependency_file, *sysroot;
  const char *use_linker; // from -fuse-ld=, which gcc hands to collect2
  Strings search_folders, run_paths, link_paths;
  Strings undefined, defined, wrapped; // names from -u, --defsym and --wrap
  UndefinedNames may_be_undefined;
  bool is_question, is_incomplete, is_relocatable, is_shared;
  bool forbids_undefined, exports_all, excludes_libraries, collects_garbage;
  bool skips_dependent_libraries; // those that objects ask lld for
  bool has_old_tags;              // -rpath makes a DT_RPATH
  bool chooses_tags;              // an option says whether it does
  bool pads_run_path;             // with empty entries, as room for the one that CMake installs
  bool has_unmodelled; // an option, such as --just-symbols, brings in what cudald cannot see
} Line;

Line line_parse(Strings words);
// Whether the line makes a program or a shared library.
bool line_is_final_link(const Line *line);
// A copy whose items can be changed.
Line line_copy(const Line *line);
// Puts `replacements`, which may be none, in the place of an item.
void line_replace(Line *line, const Item *item, Items replacements);

// Has the linker write its output to `path`. `divert` gives a new path for each other file that it
// writes, and may be NULL.
void line_divert(Line *line, const char *path, const char *(*divert)(const char *path));

Item *item_file(const char *path, State state);
Item *item_option(Strings words);
bool item_is_input(const Item *item);
// Whether a word that follows an unknown option names no file, and so must be its value.
bool item_is_value(const Item *item);
// Gives an input, or an option that names a file, another path.
void item_set_path(Item *item, const char *path);
// The paths that an option may make the linker write, in a link whose output is `output`. The last
// is the one that GNU ld takes.
Strings item_written_paths(const Item *item, const char *output);
// An input as one word.
const char *item_spelling(const Item *item);

// The options that lead from one state to another.
Strings state_change(State from, State to);
Strings line_words(const Line *line);

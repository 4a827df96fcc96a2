// What the options of GNU ld, gold, lld and mold mean to cudald.
#pragma once

#include "base/text.h"

typedef enum {
  OPTION_OTHER, // passed on in its place
  OPTION_UNKNOWN,
  OPTION_INCOMPLETE, // the line ends before its value
  OPTION_UNMODELLED, // it changes which inputs or members come in, in a way that is not followed
  OPTION_QUESTION,
  OPTION_OUTPUT,
  OPTION_SIDE_OUTPUT, // names a file that the linker writes
  OPTION_SIDE_INPUT,  // or reads
  OPTION_MAP,
  OPTION_DEPENDENCY_FILE,
  OPTION_LIBRARY,
  OPTION_SEARCH,
  OPTION_SYSROOT,
  OPTION_RUN_PATH,
  OPTION_OLD_TAGS,
  OPTION_NEW_TAGS,
  OPTION_LINK_PATH,
  OPTION_SYMBOLS_OR_RUN_PATH,
  OPTION_SCRIPT,
  OPTION_RELOCATABLE,
  OPTION_SHARED,
  OPTION_UNDEFINED,
  OPTION_DEFINE,
  OPTION_WRAP,
  OPTION_KEYWORD,
  OPTION_NO_UNDEFINED,
  OPTION_UNRESOLVED, // its value says whose names may stay undefined
  OPTION_IGNORE_NAME,
  OPTION_ALLOW_IN_LIBRARIES,
  OPTION_FORBID_IN_LIBRARIES,
  OPTION_WARN_UNDEFINED,
  OPTION_ERROR_UNDEFINED,
  OPTION_EXPORT,
  OPTION_EXPORT_LIST,
  OPTION_EXCLUDE_LIBRARIES,
  OPTION_GC,
  OPTION_NO_GC,
  OPTION_USE_LINKER,
  OPTION_DEPENDENT_LIBRARIES,
  OPTION_NO_DEPENDENT_LIBRARIES,
  // The rest change the state that later inputs stand under.
  OPTION_ALL_STATIC,
  OPTION_STATIC,
  OPTION_DYNAMIC,
  OPTION_SEARCH_KIND, // -a archive is -Bstatic
  OPTION_WHOLE,
  OPTION_NO_WHOLE,
  OPTION_AS_NEEDED,
  OPTION_NO_AS_NEEDED,
  OPTION_COPY_NEEDED,
  OPTION_NO_COPY_NEEDED,
  OPTION_FORMAT,
  OPTION_START_GROUP,
  OPTION_END_GROUP,
  OPTION_START_LIB,
  OPTION_END_LIB,
  OPTION_PUSH,
  OPTION_POP,
} Meaning;

typedef struct {
  Meaning meaning;
  const char *value;  // "" where the option has none
  size_t length;      // how many words it takes up
  bool ld_only;       // gcc does not accept it
  bool may_take_next; // the next word may be its value
} Option;

// Reads the option that starts at words.at[at].
Option option_read(Strings words, size_t at);

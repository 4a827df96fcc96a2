// A long option has one dash or two, and its value after `=` or in the next word. GNU ld also takes
// any start of the name that fits no other option. A one-letter option has its value joined or in
// the next word.
//
// The tables need not be complete. An option that they lack may or may not take the next word, so
// the two are kept together. That also serves for options on which the linkers disagree: --threads
// has a value in lld and none in gold.
#include "line/options.h"

#include <ctype.h>

enum {
  VALUE = 1,
  LD_ONLY = 2,
  EXACT = 4, // the names are never abbreviated
};

typedef struct {
  const char *names; // shell patterns
  Meaning meaning;
  int flags;
} Row;

static const Row long_options[] = {
    {"help version target-help print-output-format print-sysroot", OPTION_QUESTION, 0},
    {"output", OPTION_OUTPUT, VALUE},
    {"dependency-file", OPTION_DEPENDENCY_FILE, VALUE | LD_ONLY},
    {"Map", OPTION_MAP, VALUE | LD_ONLY},
    {"out-implib", OPTION_SIDE_OUTPUT, VALUE | LD_ONLY},
    {"why-extract print-symbol-counts print-archive-stats print-symbol-order reproduce "
     "time-trace-file opt-remarks-filename",
     OPTION_SIDE_OUTPUT, VALUE | LD_ONLY | EXACT},
    {"version-script retain-symbols-file", OPTION_SIDE_INPUT, VALUE | LD_ONLY},
    {"symbol-ordering-file section-ordering-file call-graph-ordering-file", OPTION_SIDE_INPUT,
     VALUE | LD_ONLY | EXACT},
    {"mri-script", OPTION_UNMODELLED, VALUE | LD_ONLY},
    {"undefined-glob remap-inputs remap-inputs-file directory chroot", OPTION_UNMODELLED,
     VALUE | LD_ONLY | EXACT},
    {"exclude-libs", OPTION_EXCLUDE_LIBRARIES, VALUE | LD_ONLY},
    {"library", OPTION_LIBRARY, VALUE},
    {"library-path", OPTION_SEARCH, VALUE | LD_ONLY},
    {"sysroot", OPTION_SYSROOT, VALUE},
    {"rpath", OPTION_RUN_PATH, VALUE | LD_ONLY},
    {"disable-new-dtags", OPTION_OLD_TAGS, LD_ONLY | EXACT},
    {"enable-new-dtags", OPTION_NEW_TAGS, LD_ONLY | EXACT},
    {"rpath-link", OPTION_LINK_PATH, VALUE | LD_ONLY},
    {"just-symbols", OPTION_SYMBOLS_OR_RUN_PATH, VALUE | LD_ONLY},
    {"script default-script dT", OPTION_SCRIPT, VALUE | LD_ONLY},
    {"relocatable Ur", OPTION_RELOCATABLE, LD_ONLY},
    {"shared Bshareable", OPTION_SHARED, 0},
    {"undefined entry", OPTION_UNDEFINED, VALUE},
    {"require-defined", OPTION_UNDEFINED, VALUE | LD_ONLY},
    {"defsym", OPTION_DEFINE, VALUE | LD_ONLY},
    {"wrap", OPTION_WRAP, VALUE | LD_ONLY},
    {"no-undefined", OPTION_NO_UNDEFINED, LD_ONLY},
    {"unresolved-symbols", OPTION_UNRESOLVED, VALUE | LD_ONLY},
    {"ignore-unresolved-symbol", OPTION_IGNORE_NAME, VALUE | LD_ONLY},
    {"allow-shlib-undefined", OPTION_ALLOW_IN_LIBRARIES, LD_ONLY | EXACT},
    {"no-allow-shlib-undefined", OPTION_FORBID_IN_LIBRARIES, LD_ONLY | EXACT},
    {"warn-unresolved-symbols", OPTION_WARN_UNDEFINED, LD_ONLY | EXACT},
    {"error-unresolved-symbols", OPTION_ERROR_UNDEFINED, LD_ONLY | EXACT},
    {"export-dynamic dynamic-list-data", OPTION_EXPORT, 0},
    {"export-dynamic-symbol", OPTION_EXPORT, VALUE | LD_ONLY},
    {"dynamic-list export-dynamic-symbol-list", OPTION_EXPORT_LIST, VALUE | LD_ONLY},
    {"gc-sections", OPTION_GC, LD_ONLY},
    {"no-gc-sections", OPTION_NO_GC, LD_ONLY},
    {"fuse-ld", OPTION_USE_LINKER, VALUE},
    {"dependent-libraries", OPTION_DEPENDENT_LIBRARIES, LD_ONLY | EXACT},
    {"no-dependent-libraries", OPTION_NO_DEPENDENT_LIBRARIES, LD_ONLY | EXACT},
    {"static", OPTION_ALL_STATIC, 0},
    {"nmagic omagic", OPTION_ALL_STATIC, LD_ONLY},
    {"Bstatic dn non_shared", OPTION_STATIC, 0},
    {"Bdynamic dy call_shared", OPTION_DYNAMIC, 0},
    {"whole-archive", OPTION_WHOLE, LD_ONLY},
    {"no-whole-archive", OPTION_NO_WHOLE, LD_ONLY},
    {"as-needed", OPTION_AS_NEEDED, LD_ONLY},
    {"no-as-needed", OPTION_NO_AS_NEEDED, LD_ONLY},
    {"copy-dt-needed-entries add-needed", OPTION_COPY_NEEDED, LD_ONLY},
    {"no-copy-dt-needed-entries no-add-needed", OPTION_NO_COPY_NEEDED, LD_ONLY},
    {"format", OPTION_FORMAT, VALUE | LD_ONLY},
    {"start-group", OPTION_START_GROUP, LD_ONLY},
    {"end-group", OPTION_END_GROUP, LD_ONLY},
    {"start-lib", OPTION_START_LIB, LD_ONLY | EXACT},
    {"end-lib", OPTION_END_LIB, LD_ONLY | EXACT},
    {"push-state", OPTION_PUSH, LD_ONLY},
    {"pop-state", OPTION_POP, LD_ONLY},
    {"soname dynamic-linker plugin plugin-opt hash-style hash-size max-cache-size init fini "
     "oformat section-start trace-symbol image-base auxiliary filter audit "
     "depaudit sort-section orphan-handling compress-debug-sections "
     "architecture error-handling-script spare-dynamic-tags gpsize task-link "
     "version-exports-section ctf-share-types",
     OPTION_OTHER, VALUE | LD_ONLY},
    {"flavor keep-unique thread-count thread-count-* error-limit icf icf-iterations "
     "incremental-base warn-backrefs-exclude pack-dyn-relocs opt-remarks-format opt-remarks-passes",
     OPTION_OTHER, VALUE | LD_ONLY | EXACT},
    {"Ttext Tdata Tbss Ttext-segment Trodata-segment Tldata-segment assert", OPTION_OTHER, VALUE},
    {"mllvm optimize", OPTION_OTHER, VALUE | EXACT},
    {"eh-frame-hdr build-id "
     "allow-multiple-definition strip-all strip-debug discard-all discard-locals emit-relocs "
     "fatal-warnings no-dynamic-linker no-export-dynamic pic-executable print-map relax no-relax "
     "sort-common warn-common no-undefined-version cref trace",
     OPTION_OTHER, LD_ONLY | EXACT},
    {"pie no-pie nostdlib Bsymbolic Bsymbolic-functions EB EL", OPTION_OTHER, EXACT},
    // With one dash, these would read as a one-letter option with a value.
    {"lto-* error-* execute-only emit-* end-* unique undefined-version use-* optimize-* "
     "ld-generated-unwind-info long-plt",
     OPTION_UNKNOWN, EXACT},
};

static const Row short_options[] = {
    {"o", OPTION_OUTPUT, VALUE},
    {"l", OPTION_LIBRARY, VALUE},
    {"L", OPTION_SEARCH, VALUE},
    {"R", OPTION_SYMBOLS_OR_RUN_PATH, VALUE},
    {"T", OPTION_SCRIPT, VALUE},
    {"[ri]", OPTION_RELOCATABLE, 0},
    {"[ue]", OPTION_UNDEFINED, VALUE},
    {"z", OPTION_KEYWORD, VALUE},
    {"E", OPTION_EXPORT, 0},
    {"[nN]", OPTION_ALL_STATIC, 0},
    {"a", OPTION_SEARCH_KIND, VALUE},
    {"b", OPTION_FORMAT, VALUE},
    {"[cC]", OPTION_UNMODELLED, VALUE},
    {"(", OPTION_START_GROUP, LD_ONLY},
    {")", OPTION_END_GROUP, LD_ONLY},
    {"[mhyYAfFGIOP]", OPTION_OTHER, VALUE},
    {"[dgMpqsStvVwxX]", OPTION_OTHER, 0},
};

static bool has_name_that_starts(const Row *row, const char *start) {
  for (const char *at = row->names; (at = strstr(at, start)); at++)
    if (at == row->names || at[-1] == ' ')
      return true;
  return false;
}

static const Row *find_abbreviated(const char *name) {
  const Row *found = NULL;
  for (const Row *row = long_options; row < long_options + COUNT_OF(long_options); row++) {
    if (row->flags & EXACT || !has_name_that_starts(row, name))
      continue;
    if (found)
      return NULL;
    found = row;
  }
  return found;
}

static Option option_of(const Row *row, const char *joined, Strings words, size_t at) {
  Option option = {.meaning = row->meaning,
                   .value = joined ? joined : "",
                   .length = 1,
                   .ld_only = row->flags & LD_ONLY,
                   .may_take_next = row->meaning == OPTION_UNKNOWN && !joined};
  if (row->flags & VALUE && !joined && at + 1 == words.count) {
    option.meaning = OPTION_INCOMPLETE;
  } else if (row->flags & VALUE && !joined) {
    option.value = words.at[at + 1];
    option.length = 2;
  }
  return option;
}

static const Row unknown = {"", OPTION_UNKNOWN, 0};

static Option read_short(Strings words, size_t at) {
  const char *name = words.at[at] + 1, *joined = name[1] ? name + 1 : NULL;
  const char letter[] = {*name, '\0'};
  const Row *row = FIND_ROW(each, short_options, text_matches(letter, each->names));
  // -G with no number is -shared.
  if (text_equal(name, "G") &&
      (at + 1 == words.count || !isdigit((unsigned char)*words.at[at + 1])))
    return option_of(&(Row){"", OPTION_SHARED, 0}, NULL, words, at);
  if (!row || (joined && !(row->flags & VALUE)) ||
      (joined && strchr("abc", *name) &&
       !text_matches(name, "aarchive ashared adefault bbinary bdefault belf*")))
    return option_of(&unknown, strchr(name, '='), words, at);

  Option option = option_of(row, joined, words, at);
  // Another linker may have a long option that reads as this letter and a value.
  option.may_take_next = joined && strchr("efhmuy", *name) && !strchr(name, '=');
  // Drivers have options of their own that start with these letters.
  option.ld_only |= (*name == 'm' && text_matches(option.value, "elf* aarch64*")) ||
                    (*name == 'b' && text_equal(option.value, "binary"));
  return option;
}

Option option_read(Strings words, size_t at) {
  const char *word = words.at[at];
  bool two_dashes = word[1] == '-';
  const char *name = word + 1 + two_dashes, *equals = strchr(name, '=');
  // `-output` is `-o utput`.
  if (!two_dashes && (!name[1] || text_matches(name, "output* omagic oformat*")))
    return read_short(words, at);

  char *bare = xstrndup(name, strcspn(name, "="));
  const Row *row = FIND_ROW(each, long_options, text_matches(bare, each->names));
  bool is_exact = row;
  if (!row && *bare && (two_dashes || !strchr("lLo", *bare)))
    row = find_abbreviated(bare);
  free(bare);
  if (!row && !two_dashes)
    return read_short(words, at);
  Option option = option_of(row ? row : &unknown, equals ? equals + 1 : NULL, words, at);
  // What looks like an abbreviation may be a whole option of a driver.
  option.ld_only &= is_exact || two_dashes;
  return option;
}

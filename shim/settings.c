#include "settings.h"

#include "base/file.h"
#include "base/message.h"
#include "base/threads.h"
#include "gpus.h"
#include "toolkit/api/statuses.h"

#include <ctype.h>
#include <unistd.h>

enum { MOST_TYPOS = 2 };

static const char option_prefix[] = "--cudald-", variable_prefix[] = "CUDALD_";

typedef struct {
  const char *name, *type, *example, *otherwise;
} Setting;

#define SETTING(field, name, type, example, otherwise, meaning) {name, #type, example, otherwise},
static const Setting known[] = {
#include "settings.def"
};
#undef SETTING

static const char *variable_of(const char *name) {
  char *variable = concat(variable_prefix, name, NULL);
  for (char *c = variable; *c; c++)
    *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
  return variable;
}

static const Setting *nearest(const char *variable) {
  const Setting *best = known;
  for (size_t i = 0; i < COUNT_OF(known); i++)
    if (text_distance(variable, variable_of(known[i].name)) <
        text_distance(variable, variable_of(best->name)))
      best = &known[i];
  return best;
}

static void export_setting(const char *word) {
  const char *rest = word + strlen(option_prefix), *equals = strchr(rest, '=');
  const char *name = xstrndup(rest, strcspn(rest, "="));
  const Setting *setting = nearest(variable_of(name));
  if (!text_equal(name, setting->name)) {
    Message *message = message_add(NULL, ERROR, "there is no setting %s%s", option_prefix, name);
    message_line(message, "fix: did you mean %s%s? cudald --help lists them all", option_prefix,
                 setting->name);
    message_exit(message);
  }
  if (!equals && !text_matches(setting->type, "switch linking"))
    fatal("%s needs a value, as in %s=%s", word, word, setting->example);
  const char *value = equals ? equals + 1 : "on";
  // A build changes folders on its way to the link.
  if (*value && (text_equal(setting->type, "folder") ||
                 (text_equal(setting->type, "cache") && !text_equal(value, "off"))))
    value = path_absolute(value);
  const char *earlier = text_from_environment(variable_of(name));
  if (earlier && *value && text_equal(setting->type, "warnings"))
    value = concat(earlier, ",", value, NULL);
  setenv(variable_of(name), value, 1);
}

static WarningKind nearest_warning(const char *name) {
  WarningKind best = WARN_NONE + 1;
  for (WarningKind kind = best; kind < WARNING_KINDS; kind++)
    if (text_distance(name, warning_name(kind)) < text_distance(name, warning_name(best)))
      best = kind;
  return best;
}

// -Wl, splits a list at its commas.
static bool continues_list(const char *setting, const char *word) {
  if (text_starts(setting, "--cudald-allow="))
    return text_equal(word, warning_name(nearest_warning(word))) && !file_is_regular(word);
  if (text_starts(setting, "--cudald-lazy="))
    return statuses_of(word) && !file_is_regular(word);
  return text_matches(setting, "--cudald-arch=* --cudald-gpus=*") &&
         text_matches(word, "sm_[0-9][0-9] sm_[0-9][0-9][0-9af] sm_[0-9][0-9][0-9][af]");
}

typedef struct {
  Strings settings, others;
} SortedWords;

static SortedWords sort_words(Strings words) {
  SortedWords sorted = {0};
  for (size_t i = 0; i < words.count; i++) {
    const char *word = words.at[i];
    while (i + 1 < words.count && continues_list(word, words.at[i + 1]))
      word = concat(word, ",", words.at[++i], NULL);
    bool is_for_linker = i > 0 && text_equal(words.at[i - 1], "-Xlinker");
    if (text_starts(word, option_prefix) && !is_for_linker)
      vec_push(&sorted.settings, word);
    else
      vec_push(&sorted.others, word);
  }
  return sorted;
}

Strings settings_remove(Strings words) {
  return sort_words(words).others;
}

const char *settings_spell_out(const char *word) {
  const char *rest = text_after(word, "--");
  return rest && !text_starts(word, option_prefix) ? concat(option_prefix, rest, NULL) : word;
}

void settings_export(Strings words) {
  FOR_EACH (word, sort_words(words).settings)
    export_setting(word);
}

void settings_set(const char *name, const char *value) {
  setenv(variable_of(name), value, 1);
}

void settings_suggest(const char *name, const char *value) {
  setenv(variable_of(name), value, 0);
}

Strings settings_given(void) {
  Strings given = {0};
  for (size_t i = 0; i < COUNT_OF(known); i++) {
    const char *value = text_from_environment(variable_of(known[i].name));
    if (value)
      vec_push(&given, format("%s%s=%s", option_prefix, known[i].name, value));
  }
  return given;
}

// The user's value, or else the default. NULL if there is neither.
static const char *read_text(const Setting *setting) {
  const char *value = text_from_environment(variable_of(setting->name));
  return value ? value : *setting->otherwise ? setting->otherwise : NULL;
}

static _Noreturn void reject(const Setting *setting, const char *expected) {
  const char *name = setting->name;
  Message *message =
      message_add(NULL, ERROR, "the setting %s cannot be '%s'", name, read_text(setting));
  message_line(message, "fix: give %s%s or %s %s", option_prefix, name, variable_of(name),
               expected);
  message_exit(message);
}

static const char *read_folder(const Setting *setting) {
  return read_text(setting);
}

static Strings read_words(const Setting *setting) {
  return text_words(read_text(setting));
}

static bool read_truth(const Setting *setting, const char *expected) {
  if (!text_matches(read_text(setting), "on off 1 0 yes no true false ON OFF"))
    reject(setting, expected);
  return text_matches(read_text(setting), "on 1 yes true ON");
}

static bool read_switch(const Setting *setting) {
  return read_truth(setting, "on or off");
}

static DeviceLinkChoice read_linking(const Setting *setting) {
  if (text_equal(read_text(setting), "always"))
    return DEVICE_LINK_ALWAYS;
  return read_truth(setting, "on or off, or always") ? DEVICE_LINK_ON : DEVICE_LINK_OFF;
}

// The place of the value among the words.
static size_t read_choice(const Setting *setting, const char *const *words, size_t count,
                          const char *expected) {
  for (size_t i = 0; i < count; i++)
    if (text_equal(words[i], read_text(setting)))
      return i;
  reject(setting, expected);
}

static SplitChoice read_split(const Setting *setting) {
  static const char *const words[] = {[SPLIT_OFF] = "off",
                                      [SPLIT_NEEDED] = "needed",
                                      [SPLIT_AUTO] = "auto",
                                      [SPLIT_ALWAYS] = "always"};
  return (SplitChoice)read_choice(setting, words, COUNT_OF(words), "off, needed, auto or always");
}

static Compression read_compression(const Setting *setting) {
  static const char *const words[] = {[COMPRESS_KEEP] = "keep",
                                      [COMPRESS_NONE] = "none",
                                      [COMPRESS_SPEED] = "speed",
                                      [COMPRESS_BALANCE] = "balance",
                                      [COMPRESS_SIZE] = "size"};
  return (Compression)read_choice(setting, words, COUNT_OF(words),
                                  "keep, none, speed, balance or size");
}

static Strings read_libraries(const Setting *setting) {
  Strings names = text_split(read_text(setting), ",; \r");
  if (!ALL(name, names, statuses_of(name)))
    reject(setting, format("libraries whose functions return a status, which are %s",
                           strings_join(libraries_with_statuses(), ", ")));
  return names;
}

static Archs read_archs(const Setting *setting) {
  Archs archs = {0};
  FOR_EACH (name, text_split(read_text(setting), ",; \r")) {
    Arch arch;
    if (!arch_parse(name, &arch))
      reject(setting, "a list such as sm_80,sm_90a");
    archs_add(&archs, arch);
  }
  return archs;
}

// PyTorch writes 9.0+PTX, and CMake 90-real or 90-virtual. Each of them means that GPU.
static bool parse_gpu(const char *text, Arch *gpu) {
  size_t length = strcspn(text, "+-");
  char *name = xstrndup(text, length);
  bool is_dotted = text_matches(name, "*[0-9].[0-9] *[0-9].[0-9][af]");
  return (!text[length] || text_matches(text + length, "+PTX -real -virtual")) &&
         arch_parse(is_dotted ? text_replace(name, ".", "") : name, gpu);
}

static Archs read_gpus(const Setting *setting) {
  Archs gpus = {0};
  FOR_EACH (name, text_split(read_text(setting), ",; \r")) {
    Arch gpu;
    if (parse_gpu(name, &gpu))
      archs_add(&gpus, gpu);
    else if (!text_equal(name, "native"))
      reject(setting, "a list such as sm_80,sm_90a or 8.0;9.0, or native");
    else if (!gpus_ask().gpus.count)
      reject(setting, "a list such as sm_80,sm_90, since no GPU answers on this machine");
    else
      FOR_EACH (local, gpus_ask().gpus)
        archs_add(&gpus, local->arch);
  }
  return gpus;
}

static GpuDriver read_driver(const Setting *setting) {
  GpuDriver driver = {0};
  Strings words = text_split(read_text(setting), " \r");
  if (words.count && (words.count > 1 || !gpu_driver_parse(words.at[0], &driver)))
    reject(setting, "a series from 450 on, such as 535, or a CUDA release such as 12.2");
  return driver;
}

static WarningSet read_warnings(const Setting *setting) {
  WarningSet set = {0};
  FOR_EACH (name, text_split(read_text(setting), ",; \r")) {
    WarningKind kind = nearest_warning(name);
    if (!text_equal(name, warning_name(kind)))
      reject(setting,
             format("the names of warnings; for %s, did you mean %s?", name, warning_name(kind)));
    set.has[kind] = true;
  }
  return set;
}

static RuntimeChoice read_runtime(const Setting *setting) {
  const char *value = read_text(setting);
  if (!value || text_equal(value, "none"))
    return value ? RUNTIME_NONE : RUNTIME_ANY;
  if (!text_matches(value, "static shared"))
    reject(setting, "static or shared, or none");
  return text_equal(value, "static") ? RUNTIME_STATIC : RUNTIME_SHARED;
}

// A positive number, followed by one of `units` if it is to be multiplied by powers of 1024.
static uint64_t read_number(const Setting *setting, const char *units, const char *expected) {
  const char *value = read_text(setting);
  char *end;
  uint64_t number = strtoull(value, &end, 10);
  const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
  long shift = unit ? 10 * (unit - units + 1) : 0;
  if (!isdigit((unsigned char)*value) || !number || number > (uint64_t)INT64_MAX >> shift ||
      (*end && (!unit || end[1])))
    reject(setting, expected);
  return number << shift;
}

static uint64_t read_size(const Setting *setting) {
  return read_number(setting, "KMG", "a size such as 500M or 2G");
}

static uint64_t read_jobs(const Setting *setting) {
  return read_text(setting) ? read_number(setting, "", "a number, 1 or more") : cores_available();
}

static CacheFolder read_cache(const Setting *setting) {
  const char *xdg = text_from_environment("XDG_CACHE_HOME"), *home = text_from_environment("HOME");
  const char *value = read_text(setting);
  if (value)
    return (CacheFolder){text_equal(value, "off") ? NULL : value, true};
  if (xdg)
    return (CacheFolder){path_join(xdg, "cudald"), false};
  return (CacheFolder){home ? path_join(home, ".cache/cudald") : NULL, false};
}

Settings settings_read(void) {
  Settings settings;
  const Setting *setting = known;
#define SETTING(field, name, type, ...) settings.field = read_##type(setting++);
#include "settings.def"
  return settings;
}

// Builds have CUDALD_ variables of their own, so only a near miss is worth a word.
void settings_check_environment(const Settings *settings) {
  if (settings->allowed.has[WARN_UNKNOWN_SETTING])
    return;
  for (char **entry = environ; *entry; entry++) {
    if (!text_starts(*entry, variable_prefix))
      continue;
    const char *variable = xstrndup(*entry, strcspn(*entry, "="));
    const Setting *setting = nearest(variable);
    size_t distance = text_distance(variable, variable_of(setting->name));
    if (distance && distance <= MOST_TYPOS && 2 * distance < strlen(setting->name))
      message_print(warning_add(NULL, WARN_UNKNOWN_SETTING,
                                "there is no setting %s; did you mean %s?", variable,
                                variable_of(setting->name)));
  }
}

void settings_print_help(void) {
  enum { WIDTH = 80 };
  int column = 0;
  for (size_t i = 0; i < COUNT_OF(known); i++) {
    const Setting *setting = &known[i];
    const char *entry =
        format("  %s%s%s", setting->name, *setting->example ? "=" : "", setting->example);
    if (column + (int)strlen(entry) > WIDTH) {
      putchar('\n');
      column = 0;
    }
    column += printf("%s", entry);
  }
  putchar('\n');
}

#include "settings.h"

#include "base/file.h"

#include <ctype.h>
#include <sched.h>
#include <unistd.h>

enum { MOST_TYPOS = 2 };

static const char option_prefix[] = "--cudald-", variable_prefix[] = "CUDALD_";

typedef struct {
  const char *name;
  const char *value; // an example; NULL for a switch that is off unless it is given
} Setting;

static const Setting known[] = {
    {"toolkit", "DIR"},   {"arch", "sm_80,sm_90"}, {"runtime", "static|shared|none"},
    {"rpath", "off"},     {"device-link", "off"},  {"add-libraries", "off"},
    {"cache", "DIR|off"}, {"cache-size", "500M"},  {"jobs", "N"},
    {"cc", "PROGRAM"},    {"cxx", "PROGRAM"},      {"ld", "PROGRAM"},
    {"strict", NULL},     {"verbose", NULL},       {"nvlink-flags", "FLAGS"},
};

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

static void take(const char *word) {
  const char *rest = word + strlen(option_prefix), *equals = strchr(rest, '=');
  const char *name = xstrndup(rest, strcspn(rest, "="));
  const Setting *setting = nearest(variable_of(name));
  if (!text_equal(name, setting->name)) {
    Message *message = message_add(NULL, ERROR, "there is no setting %s%s", option_prefix, name);
    message_line(message, "fix: did you mean %s%s? cudald --help lists them all", option_prefix,
                 setting->name);
    message_exit(message);
  }
  if (setting->value && !text_equal(setting->value, "off") && !equals)
    fatal("%s needs a value, as in %s=%s", word, word, setting->value);
  const char *value = equals ? equals + 1 : "on";
  // A build changes folders on its way to the link.
  if (*value &&
      (text_equal(name, "toolkit") || (text_equal(name, "cache") && !text_equal(value, "off"))))
    value = path_absolute(value);
  setenv(variable_of(name), value, 1);
}

Strings settings_take(Strings words) {
  Strings rest = {0};
  for (size_t i = 0; i < words.count; i++) {
    const char *word = words.at[i];
    // -Wl, splits a list of architectures at its commas.
    while (
        text_starts(word, "--cudald-arch=") && i + 1 < words.count &&
        text_matches(words.at[i + 1], "sm_[0-9][0-9] sm_[0-9][0-9][0-9af] sm_[0-9][0-9][0-9][af]"))
      word = concat(word, ",", words.at[++i], NULL);
    bool is_for_linker = i > 0 && text_equal(words.at[i - 1], "-Xlinker");
    if (text_starts(word, option_prefix) && !is_for_linker)
      take(word);
    else
      vec_push(&rest, word);
  }
  return rest;
}

static const char *value_of(const char *name) {
  return text_from_environment(variable_of(name));
}

static _Noreturn void reject(const char *name, const char *expected) {
  Message *message =
      message_add(NULL, ERROR, "the setting %s cannot be '%s'", name, value_of(name));
  message_line(message, "fix: give %s%s or %s %s", option_prefix, name, variable_of(name),
               expected);
  message_exit(message);
}

static bool read_switch(const char *name, bool otherwise) {
  const char *value = value_of(name);
  if (value && !text_matches(value, "on off 1 0 yes no true false ON OFF"))
    reject(name, "on or off");
  return value ? text_matches(value, "on 1 yes true ON") : otherwise;
}

static Archs read_archs(void) {
  Archs archs = {0};
  Strings names = text_split(value_of("arch"), ",; \r");
  FOR_EACH (name, names) {
    Arch arch;
    if (!arch_parse(name, &arch))
      reject("arch", "a list such as sm_80,sm_90a");
    archs_add(&archs, arch);
  }
  return archs;
}

static RuntimeChoice read_runtime(void) {
  const char *value = value_of("runtime");
  if (!value)
    return RUNTIME_ANY;
  if (text_equal(value, "none"))
    return RUNTIME_NONE;
  if (!text_matches(value, "static shared"))
    reject("runtime", "static or shared, or none");
  return text_equal(value, "static") ? RUNTIME_STATIC : RUNTIME_SHARED;
}

// A positive number, followed by one of `units` if it is to be multiplied by powers of 1024.
static uint64_t read_number(const char *name, const char *units, const char *expected) {
  const char *value = value_of(name);
  char *end;
  uint64_t number = strtoull(value, &end, 10);
  const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
  long shift = unit ? 10 * (unit - units + 1) : 0;
  if (!isdigit((unsigned char)*value) || !number || number > (uint64_t)INT64_MAX >> shift ||
      (*end && (!unit || end[1])))
    reject(name, expected);
  return number << shift;
}

static size_t read_jobs(void) {
  cpu_set_t cores;
  if (value_of("jobs"))
    return read_number("jobs", "", "a number, 1 or more");
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

static Cache read_cache(void) {
  const char *xdg = text_from_environment("XDG_CACHE_HOME"), *home = text_from_environment("HOME");
  Cache cache = {value_of("cache"), 1ULL << 30};
  if (value_of("cache-size"))
    cache.limit = read_number("cache-size", "KMG", "a size such as 500M or 2G");
  if (cache.folder && text_equal(cache.folder, "off"))
    cache.folder = NULL;
  else if (!cache.folder && (xdg || home))
    cache.folder = xdg ? path_join(xdg, "cudald") : path_join(home, ".cache/cudald");
  return cache;
}

Settings settings_read(void) {
  return (Settings){
      .toolkit = value_of("toolkit"),
      .cc = value_of("cc") ? value_of("cc") : "cc",
      .cxx = value_of("cxx") ? value_of("cxx") : "c++",
      .ld = value_of("ld"),
      .archs = read_archs(),
      .runtime = read_runtime(),
      .rpath = read_switch("rpath", true),
      .device_link = read_switch("device-link", true),
      .add_libraries = read_switch("add-libraries", true),
      .strict = read_switch("strict", false),
      .verbose = read_switch("verbose", false),
      .nvlink_flags = text_words(value_of("nvlink-flags")),
      .jobs = read_jobs(),
      .cache = read_cache(),
  };
}

// Builds have CUDALD_ variables of their own, so only a near miss is worth a word.
void settings_check_environment(void) {
  for (char **entry = environ; *entry; entry++) {
    if (!text_starts(*entry, variable_prefix))
      continue;
    const char *variable = xstrndup(*entry, strcspn(*entry, "="));
    const Setting *setting = nearest(variable);
    size_t distance = text_distance(variable, variable_of(setting->name));
    if (distance && distance <= MOST_TYPOS && 2 * distance < strlen(setting->name))
      message_print(message_add(NULL, WARNING, "there is no setting %s; did you mean %s?", variable,
                                variable_of(setting->name)));
  }
}

void settings_print_help(void) {
  enum { COLUMNS = 3 };
  for (size_t i = 0; i < COUNT_OF(known); i++) {
    const char *entry =
        known[i].value ? format("%s=%s", known[i].name, known[i].value) : known[i].name;
    printf(i % COLUMNS == COLUMNS - 1 ? "  %s\n" : "  %-22s", entry);
  }
}

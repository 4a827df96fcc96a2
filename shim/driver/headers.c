// A compile that fails for want of one of NVIDIA's headers is run again with their folders. They
// cannot be given from the start, since a source may only ask whether a header is there.
#include "toolkit/headers.h"
#include "base/file.h"
#include "driver/driver.h"
#include "load/system.h"
#include "plan/probe.h"
#include "toolkit/api/removed.h"

#include <unistd.h>

// In any language, gcc writes a missing header between colons, and clang in quotes. So do their
// reports in JSON. Both indent the lines of source that they show.
static Strings headers_named_in(const char *log) {
  Strings names = {0};
  Table seen = {0};
  FOR_EACH (line, text_split(log, "\n")) {
    if (*line == ' ')
      continue;
    FOR_EACH (word, text_split(line, " :'\"\r"))
      if (text_matches(word, "*.h *.hpp *.cuh cuda/* nv/*") && !strchr("/.", *word) &&
          table_add(&seen, word))
        vec_push(&names, word);
  }
  return FILTER(name, names, !file_is_regular(name));
}

// A stream cannot be read or written twice, and a -wrapper such as gdb needs the terminal.
bool headers_may_help(const Driver *driver) {
  const DriverLine *line = &driver->line;
  return driver->settings->add_headers && line->sources.count && !path_is_probes(line->output) &&
         !file_is_pipe(line->output) &&
         ALL(source, line->sources, file_is_regular(source) && !path_is_probes(source)) &&
         !ANY(word, driver->words,
              text_matches(word, "- -o- -wrapper */dev/fd/* */dev/std* */proc/*/fd/*"));
}

// A compiler cache keys an object by the command and the headers that it read last time, so it
// would hand out the same object after the toolkit has changed.
static const char *cache_above(void) {
  for (long pid = getppid(); pid > 0; pid = process_parent(pid)) {
    const char *name = path_name(process_program(pid));
    if (text_matches(name, "ccache sccache buildcache"))
      return name;
  }
  return NULL;
}

static void refuse_under_cache(Messages *messages, const char *cache, Strings folders) {
  Message *message = message_add(messages, ERROR, "cannot add NVIDIA's headers under %s", cache);
  message_line(message, "%s would not know which toolkit they came from", cache);
  message_line(message, "fix: add %s, or put cudald before %s",
               strings_command(MAP(Strings, folder, folders, format("-I%s", folder))), cache);
}

static void explain_lost(Messages *messages, Strings wanted) {
  FOR_EACH (name, wanted) {
    const LostHeader *lost = removal_of_header(name);
    if (lost)
      message_line(message_add(messages, ERROR, "%s %s", name, lost->fate), "fix: %s", lost->fix);
  }
}

Strings headers_options(const Driver *driver, const char *log, Messages *messages) {
  Strings wanted = headers_may_help(driver) ? headers_named_in(log) : (Strings){0}, options = {0};
  Toolkit *toolkit = wanted.count ? driver_toolkit(driver) : NULL;
  if (!toolkit)
    return options;
  Strings line = driver->line.search_folders;
  Places places = {line, environments_find(line), system_install_folders()};
  Strings folders = headers_find(catalog_make(toolkit, places, (Inputs){0}), wanted);
  if (!folders.count) {
    explain_lost(messages, wanted);
    return options;
  }
  const char *cache = cache_above();
  if (cache) {
    refuse_under_cache(messages, cache, folders);
    return options;
  }
  settings_set("toolkit", toolkit->root);
  FOR_EACH (folder, folders)
    vec_append(&options, STRINGS(driver->nvcc ? "-isystem" : "-idirafter", folder));
  return options;
}

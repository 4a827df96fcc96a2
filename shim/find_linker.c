// The real linker behind one of cudald's linker names.
#include "base/file.h"
#include "driver/driver.h"
#include "target/cpu.h"

static Flavor flavor_of(const char *path) {
  // `mold -run` swaps itself in for whatever linker is started.
  if (text_from_environment("MOLD_PATH"))
    return LINKER_MOLD;
  const char *name = path ? format("%s %s", path_name(path), path_name(path_real(path))) : "";
  if (strstr(name, "lld") || strstr(name, "mold"))
    return strstr(name, "lld") ? LINKER_LLD : LINKER_MOLD;
  if (strstr(name, "gold") || strstr(name, "bfd"))
    return strstr(name, "gold") ? LINKER_GOLD : LINKER_BFD;
  return LINKER_UNKNOWN;
}

// Both gcc's collect2 and clang look in COMPILER_PATH, then in PATH.
static const char *find_as_driver(const char *name) {
  const char *path = tool_find_in(path_list("COMPILER_PATH"), name);
  return path ? path : tool_find(name);
}

// collect2 keeps -fuse-ld= to itself, but gcc's own options are in the environment.
static const char *find_as_collect2(const char *use_linker) {
  FOR_EACH (option, text_words(getenv("COLLECT_GCC_OPTIONS")))
    use_linker = text_starts(option, "-fuse-ld=") ? strchr(option, '=') + 1 : use_linker;
  const char *path = tool_find_in(path_list("COMPILER_PATH"), "real-ld");
  return path ? path : find_as_driver(use_linker ? format("ld.%s", use_linker) : "ld");
}

// A build may ask clang for its linker, get cudald's hook, and call that itself. Then only the
// inputs show that clang was building for another CPU.
static const char *find_cross_linker(const Line *line, const char *name) {
  uint16_t machine = sources_machine(line);
  const char *prefix = machine == native_cpu->machine ? NULL : cpu_tool_prefix(machine);
  if (!prefix)
    return NULL;
  FOR_EACH (folder, path_list("PATH")) {
    Strings found = path_glob(folder, format("%s*-%s", prefix, name));
    if (found.count)
      return tool_find(found.at[0]);
  }
  return NULL;
}

static const char *find_as_hook(const Line *line, const char *name, bool is_called_by_clang) {
  const char *path =
      getenv(LINKER_VARIABLE) ? xstrdup(getenv(LINKER_VARIABLE)) : clang_parents_linker();
  path = !path && is_called_by_clang ? find_cross_linker(line, name) : path;
  return path ? path : find_as_driver(name);
}

Linker linker_find(const char *name, const Line *line, const Settings *settings) {
  const char *use_linker = line->use_linker;
  hooks_remove();
  const char *collect2 = NULL, *path = NULL;
  bool is_hook = strchr(name, '/') ? false : !text_equal(name, "ld.cudald");
  if (settings->ld && !strchr(name, '/')) {
    name = settings->ld;
  } else if (text_matches(name, "collect2 real-ld")) {
    if (text_equal(name, "collect2"))
      collect2 = tool_find_in(path_list("COMPILER_PATH"), name);
    path = find_as_collect2(use_linker);
    name = use_linker ? format("ld.%s", use_linker) : "ld";
  } else if (is_hook) {
    const char *for_clang = text_after(name, "clang-");
    name = for_clang ? for_clang : name;
    path = find_as_hook(line, name, for_clang);
  } else if (text_equal(name, "ld.cudald")) {
    name = "ld";
  }
  unsetenv(LINKER_VARIABLE);

  Linker linker = {.path = path, .drops_choice = !collect2};
  linker.command =
      collect2 || path ? STRINGS(collect2 ? collect2 : path) : tool_command(name, "ld");
  if (!collect2)
    linker.path = linker.command.at[0];
  linker.flavor = flavor_of(linker.path);
  return linker;
}

#include "toolkit/compilers.h"

#include "base/file.h"
#include "base/process.h"
#include "target/cpu.h"

#include <unistd.h>

typedef VEC(Strings) Commands;

static void add_on_path(Commands *commands, const char *pattern) {
  FOR_EACH (folder, path_list("PATH"))
    FOR_EACH (path, path_glob(folder, pattern))
      if (file_is_executable(path))
        vec_push(commands, STRINGS(path_absolute(path)));
}

static void add_named(Commands *commands, const char *command) {
  Strings words = command && file_is_executable(command) ? STRINGS(command) : text_words(command);
  if (!words.count)
    return;
  const char *name = words.at[0];
  Strings paths = strchr(name, '/') ? STRINGS(name)
                                    : MAP(Strings, each, path_list("PATH"), path_join(each, name));
  const char *path = FIND(each, paths, file_is_executable(each));
  if (path) {
    words.at[0] = path_absolute(path);
    vec_push(commands, words);
  }
}

// The best is the one that has started this link.
static Commands find_clangs(void) {
  Commands clangs = {0};
  const char *parent = process_program(getppid());
  if (text_matches(path_name(parent), "clang clang-[0-9]*"))
    vec_push(&clangs, STRINGS(parent));
  add_on_path(&clangs, "clang");
  add_on_path(&clangs, "clang-[0-9]*");
  FOR_EACH (path, path_glob("/usr/lib", "llvm-*/bin/clang"))
    vec_push(&clangs, STRINGS(path));
  return clangs;
}

static const char *ask(Strings command, const char *option) {
  command = strings_from(command, 0);
  vec_push(&command, option);
  const char *answer = process_ask(command);
  return answer ? answer : "";
}

Strings compiler_for_cross_link(const char *cc) {
  static const Strings *found;
  const char *prefix = cpu_tool_prefix(cpu->machine);
  Commands commands = {0};
  if (!found) {
    add_named(&commands, getenv("COLLECT_GCC"));
    add_named(&commands, cc);
    add_on_path(&commands, format("%s-*linux*-gcc", prefix));
    FOR_EACH (clang, find_clangs())
      vec_push(&commands, STRINGS(clang->at[0], format("--target=%s", cpu->multiarch)));
    found = FIND(each, commands, text_starts(ask(*each, "-dumpmachine"), prefix));
  }
  return found ? strings_from(*found, 0) : (Strings){0};
}

unsigned clang_version(const char *text) {
  static const char lead[] = "clang version ";
  const char *start = strstr(text, lead);
  return start ? (unsigned)strtoul(start + strlen(lead), NULL, 10) : 0;
}

Strings compiler_for_bitcode(const char *cc, unsigned version) {
  Commands commands = {0};
  add_named(&commands, cc);
  vec_append(&commands, find_clangs());
  const Strings *found = FIND(each, commands, clang_version(ask(*each, "--version")) >= version);
  return found ? *found : (Strings){0};
}

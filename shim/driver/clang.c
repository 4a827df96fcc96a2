// clang runs the linker itself, and tells it nothing of its own search, which depends on the
// target, the options, its config files and how it was built. So it is asked which linker it would
// run.
#include "base/file.h"
#include "driver/driver.h"
#include "line/response.h"

#include <unistd.h>

typedef struct {
  const char *linker; // NULL if clang would not run one itself
  bool has_config_file;
} Answer;

// With -###, clang prints its commands and runs none. For some targets it leaves the link to gcc.
static Answer ask(Strings command, size_t at) {
  Strings question = strings_from(command, 0);
  vec_insert(&question, at + 1, "-###");
  Answer answer = {0};
  Strings last = {0};
  FOR_EACH (line, text_split(process_ask(question), "\n")) {
    answer.has_config_file |= text_starts(line, "Configuration file");
    last = text_starts(line, " \"") ? text_words(line) : last;
  }
  const char *linker = last.count ? last.at[0] : "gcc";
  FOR_EACH (word, last)
    if (strstr(path_name(last.at[0]), "linker-wrapper") && text_starts(word, "--linker-path="))
      linker = strchr(word, '=') + 1;
  answer.linker =
      text_matches(path_name(linker), "*gcc *g++ " CLANG_NAMES) ? NULL : tool_find(linker);
  return answer;
}

static bool names_linker_by_path(Strings words) {
  return ANY(word, words, text_matches(word, "--ld-path=* -fuse-ld=/*"));
}

Strings clang_prepare(Strings command, size_t at, Strings words) {
  hooks_remove();
  Answer answer = ask(command, at);
  if (!answer.linker)
    return command;
  setenv(LINKER_VARIABLE, answer.linker, 1);

  // The user's own -B comes before COMPILER_PATH, so cudald's must come before that.
  Strings prepared = strings_from(command, 0);
  vec_insert(&prepared, at + 1, format("-B%s", hooks_folder()));
  // -B does not catch every linker, but old versions of clang lack --ld-path. A linker of lld's
  // name is given other options.
  const char *name = path_name(answer.linker);
  if (answer.has_config_file || names_linker_by_path(words) ||
      !text_matches(name, "*ld *ld.bfd *ld.gold *ld.lld *ld.mold"))
    vec_push(&prepared,
             format("--ld-path=%s/%s", hooks_folder(), text_equal(name, "ld.lld") ? name : "ld"));
  return prepared;
}

static Strings without_hooks(Strings words) {
  Strings rest = {0};
  for (size_t i = 0; i < words.count; i++) {
    bool is_apart = text_equal(words.at[i], "-B") && i + 1 < words.count;
    if (text_starts(words.at[i], "-B") &&
        folder_has_hooks(is_apart ? words.at[i + 1] : words.at[i] + 2))
      i += is_apart;
    else
      vec_push(&rest, words.at[i]);
  }
  return rest;
}

const char *clang_parents_linker(void) {
  long pid = getppid();
  if (strstr(path_name(process_program(pid)), "linker-wrapper"))
    pid = process_parent(pid);
  Strings command = process_list(pid, "cmdline");
  if (!command.count || !text_matches(path_name(process_program(pid)), CLANG_NAMES))
    return NULL;
  // clang takes a target from the name that it is called by.
  const char *called = tool_find_to_ask(command.at[0]);
  command.at[0] = called && path_same(called, process_program(pid)) ? called : process_program(pid);
  Strings words = response_expand(command, false).words, rest = without_hooks(words);
  return ask(rest.count == words.count ? command : rest, 0).linker;
}

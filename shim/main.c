// cudald is one program under many names. The name, or else the first argument, picks the role.
// The link itself is in lib/link/loop.c.
#include "base/file.h"
#include "line/response.h"
#include "verbs/verbs.h"

// A build's own arguments are not cudald's, so settings count only before the command.
static Strings command_after(Strings arguments, size_t verb) {
  size_t first = verb + 1;
  while (first < arguments.count && text_starts(arguments.at[first], "--cudald-"))
    first++;
  Strings before = arguments;
  before.count = first;
  settings_export(before);
  Settings settings = settings_read();
  settings_check_environment(&settings);
  return strings_from(arguments,
                      first + (first < arguments.count && text_equal(arguments.at[first], "--")));
}

// The settings of one of CMake's rules are in a file, where no generator or shell can misread them.
static Strings command_of_rule(Strings arguments) {
  if (arguments.count < 2)
    fatal("%s needs a file of settings", arguments.at[0]);
  Strings words = STRINGS(arguments.at[0]);
  vec_append(&words, response_expand(STRINGS(arguments.at[1]), false).words);
  vec_append(&words, strings_from(arguments, 2));
  return command_after(words, 0);
}

// The catcher has found an nvcc, whose path is the first argument. --run leaves compiles alone.
static _Noreturn void stand_before_nvcc(Strings arguments) {
  unsetenv(CATCHER_VARIABLE);
  if (arguments.count && !strchr(arguments.at[0], '/'))
    arguments.at[0] = path_join(".", arguments.at[0]);
  settings_suggest("add-headers", "off");
  role_driver("cudald", arguments);
}

// Settings may stand anywhere among paths, and need no prefix there. After -- all words are paths.
static Strings paths_after(Strings arguments, size_t verb) {
  size_t end = verb + 1;
  while (end < arguments.count && !text_equal(arguments.at[end], "--"))
    end++;
  Strings words = {0};
  for (size_t i = 0; i < end; i++)
    if (i != verb)
      vec_push(&words, settings_spell_out(arguments.at[i]));
  settings_export(words);
  Settings settings = settings_read();
  settings_check_environment(&settings);
  Strings paths = settings_remove(words);
  vec_append(&paths, strings_from(arguments, end + 1));
  return paths;
}

static Strings take_explain(Strings arguments) {
  Strings rest = {0};
  FOR_EACH (argument, arguments) {
    if (text_matches(argument, "--explain --explain=text --explain=json"))
      setenv(EXPLAIN_VARIABLE, text_ends(argument, "json") ? "json" : "text", 1);
    else
      vec_push(&rest, argument);
  }
  return rest;
}

static _Noreturn void end_verb(int status) {
  exit(verb_output_is_written() ? status : EXIT_FAILURE);
}

// Exits if the arguments start with a verb.
static void run_verb(const char *name, Strings arguments) {
  size_t at = 0;
  while (at + 1 < arguments.count && text_starts(arguments.at[at], "--cudald-") &&
         !text_equal(arguments.at[at], "--cudald-version"))
    at++;
  const char *verb = arguments.count ? arguments.at[at] : "";
  if (text_equal(verb, "--cudald-version"))
    end_verb(puts("cudald " CUDALD_VERSION) < 0);
  // Build systems read a linker's --help, and ask a compiler for that of its linker with -v.
  if (text_equal(verb, "--help") && arguments.count == 1 && !name_is_linkers(name))
    end_verb(verb_help());
  if (at + 1 < arguments.count && text_matches(arguments.at[at + 1], "--help -h") &&
      text_matches(verb, "--run --check* --explain* --inspect* --slim --doctor* -dlink"))
    end_verb(verb_help());
  if (!arguments.count && !name_is_linkers(name)) {
    Message *message = message_add(NULL, ERROR, "no input files");
    message_line(message,
                 "use it as you would cc, as in %s main.c kernel.o; cudald --help has the rest",
                 name);
    message_exit(message);
  }
  if (text_equal(verb, WHOLE_BUILD))
    verb_run(command_after(arguments, at));
  if (text_matches(verb, PROGRAM_RULE " " LIBRARY_RULE))
    verb_run_rule(verb, command_of_rule(strings_from(arguments, at)));
  if (text_equal(verb, CAUGHT_VERB))
    stand_before_nvcc(strings_from(arguments, at + 1));
  if (text_matches(verb, "--check --check=text --check=json"))
    end_verb(verb_check(command_after(arguments, at), text_ends(verb, "json")));
  if (text_matches(verb, "--inspect --inspect=text --inspect=json"))
    end_verb(verb_inspect(paths_after(arguments, at), text_ends(verb, "json")));
  if (text_equal(verb, "--slim"))
    end_verb(verb_slim(paths_after(arguments, at)));
  if (text_matches(verb, "--doctor --doctor=text --doctor=json")) {
    paths_after(arguments, at);
    end_verb(verb_doctor(text_ends(verb, "json")));
  }
}

int main(int argc, char **argv) {
  xmalloc_set_program_name("cudald: error");
  Strings arguments = strings_from(strings_of((const char *const *)argv), 1);
  const char *name = argc ? path_name(argv[0]) : "cudald";
  // With both CC=cudald and a launcher, cudald is put before itself.
  while (arguments.count && text_matches(path_name(arguments.at[0]), "cudald cudald++ ld.cudald")) {
    name = path_name(arguments.at[0]);
    arguments = strings_from(arguments, 1);
  }
  if (strstr(name, "cudald")) {
    run_verb(name, arguments);
    arguments = take_explain(arguments);
  }
  if (name_is_linkers(name))
    role_linker(name, arguments);
  role_driver(name, arguments);
}

// A linker takes any input that is neither an object nor an archive for a script. Small scripts
// stand in for libraries. libc.so is one:
//
//   GROUP ( libc.so.6 libc_nonshared.a AS_NEEDED ( ld-linux-x86-64.so.2 ) )
//
// A command is a word with its arguments in brackets or braces. Only the commands that bring files
// or names into the link are understood here. The text of the rest is kept as it is, so that a
// repair can take an input out of a script and leave all else that the script says.
#include "format/script.h"

#include <ctype.h>

typedef struct {
  Bytes rest;
  const uint8_t *start; // of the token
  char punctuation;     // the token, if it is one of ( ) { }
  char *word;           // the token otherwise; NULL at the end
} Lexer;

static int peek(const Lexer *lexer, size_t ahead) {
  return (int)bytes_number(lexer->rest, ahead, 1);
}

static void skip_past(Lexer *lexer, size_t from, const char *end) {
  Bytes found = bytes_find(bytes_from(lexer->rest, from), bytes_of_string(end));
  lexer->rest = bytes_from(found, strlen(end));
}

static bool is_separator(int c) {
  return isspace(c) || c == ',' || c == ';';
}

static bool next(Lexer *lexer) {
  lexer->word = NULL;
  lexer->punctuation = '\0';
  for (;;) {
    if (bytes_start_with(lexer->rest, "/*"))
      skip_past(lexer, 2, "*/");
    else if (peek(lexer, 0) == '#')
      skip_past(lexer, 1, "\n");
    else if (is_separator(peek(lexer, 0)))
      lexer->rest = bytes_from(lexer->rest, 1);
    else
      break;
  }
  int first = peek(lexer, 0);
  if (!first)
    return false;
  lexer->start = lexer->rest.data;
  size_t length = 1;
  if (strchr("(){}", first)) {
    lexer->punctuation = (char)first;
  } else if (first == '"') {
    while (peek(lexer, length) && peek(lexer, length) != '"')
      length++;
    lexer->word = bytes_to_string(bytes_slice(lexer->rest, 1, length - 1));
    length++;
  } else {
    while (!is_separator(peek(lexer, length)) && !strchr("(){}", peek(lexer, length)))
      length++;
    lexer->word = bytes_to_string(bytes_slice(lexer->rest, 0, length));
  }
  lexer->rest = bytes_from(lexer->rest, length);
  return true;
}

// Reads the bracketed arguments of a command. The only brackets inside INPUT and GROUP are those
// of AS_NEEDED.
static void read_arguments(Lexer *lexer, const char *command, unsigned group, Script *script) {
  for (size_t depth = 1; depth && next(lexer);) {
    const char *word = lexer->word;
    if (!word)
      depth = strchr("({", lexer->punctuation) ? depth + 1 : depth - 1;
    else if (text_matches(command, "INPUT GROUP STARTUP") && !text_equal(word, "AS_NEEDED"))
      vec_push(&script->inputs,
               (ScriptInput){text_equal(command, "STARTUP") ? SCRIPT_STARTUP : SCRIPT_INPUT,
                             .name = word, .as_needed = depth > 1, .group = group});
    else if (text_equal(command, "OUTPUT_FORMAT") && !script->format)
      script->format = word;
    else if (text_equal(command, "SEARCH_DIR"))
      vec_push(&script->search_folders, word);
    else if (text_matches(command, "EXTERN ENTRY"))
      vec_push(&script->undefined, word);
  }
}

// The command from `start` up to the lexer's place has named inputs, and this is the first.
static void note_text(Script *script, ScriptInput *input, const uint8_t *start,
                      const Lexer *lexer) {
  Bytes unclaimed = script->text_after;
  input->text_before = bytes_slice(unclaimed, 0, (size_t)(start - unclaimed.data));
  input->text = bytes_slice(unclaimed, input->text_before.size,
                            unclaimed.size - input->text_before.size - lexer->rest.size);
  script->text_after = lexer->rest;
}

Script script_parse(Bytes text) {
  static const char understood[] = "INPUT GROUP STARTUP SEARCH_DIR EXTERN ENTRY OUTPUT_FORMAT "
                                   "OUTPUT_ARCH";
  Script script = {.text = {(const uint8_t *)bytes_to_string(text), text.size}};
  script.text_after = script.text;
  Lexer lexer = {.rest = script.text};
  const char *command = "";
  const uint8_t *start = NULL;
  unsigned groups = 0;
  while (next(&lexer)) {
    size_t count = script.inputs.count;
    if (lexer.word && text_equal(command, "INCLUDE"))
      vec_push(&script.inputs, (ScriptInput){SCRIPT_INCLUDE, .name = lexer.word});
    else if (!lexer.word && strchr("({", lexer.punctuation))
      read_arguments(&lexer, command, text_equal(command, "GROUP") ? ++groups : 0, &script);
    bool names_input = script.inputs.count > count;
    if (names_input)
      note_text(&script, &script.inputs.at[count], start, &lexer);
    command = lexer.word && !names_input ? lexer.word : "";
    start = lexer.start;
    script.does_more |= *command && !text_matches(command, understood);
  }
  return script;
}

bool script_has_effect(const Script *script) {
  return script->does_more || script->search_folders.count || script->undefined.count ||
         ANY(input, script->inputs, input->command != SCRIPT_INPUT);
}

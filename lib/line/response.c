#include "line/response.h"

#include "base/file.h"
#include "base/message.h"
#include "base/pipe.h"

enum { DEEPEST = 32, MOST_FILES = 2000, MOST_MEGABYTES = 64 };

typedef struct {
  Expansion result;
  Strings reading; // the files being read, outermost first
  size_t bytes;
  bool is_for_driver;
} Reader;

static void check_limits(Reader *reader, const char *path, size_t size) {
  if (paths_contain(reader->reading, path))
    fatal("response file %s names itself", path);
  if (reader->reading.count == DEEPEST)
    fatal("response file %s is nested more than %d deep", path, DEEPEST);
  if (reader->result.files.count == MOST_FILES)
    fatal("response file %s is past the limit of %d on one line", path, MOST_FILES);
  if ((reader->bytes += size) > (size_t)MOST_MEGABYTES << 20)
    fatal("response file %s takes the line past the limit of %d MiB", path, MOST_MEGABYTES);
}

static Strings read_words(Reader *reader, const char *path, Bytes bytes) {
  static const char mark[] = "\xef\xbb\xbf";
  if (memchr(bytes.data, 0, bytes.size)) {
    Message *message = message_add(NULL, ERROR, "response file %s holds NUL bytes", path);
    message_line(message, "it is UTF-16, or not text at all");
    message_line(message, "fix: save it as UTF-8");
    message_exit(message);
  }
  if (bytes_start_with(bytes, mark)) {
    reader->result.replaces_files = true;
    bytes = bytes_from(bytes, strlen(mark));
  }
  return text_words(bytes_to_string(bytes));
}

static void expand(Reader *reader, Strings arguments);

// As in gcc and ld, a word that names no readable file stays a word.
static void expand_file(Reader *reader, const char *path, const char *word) {
  const char *held = pipe_hold(path);
  Bytes bytes = file_is_regular(held) ? file_map(held) : (Bytes){0};
  if (!bytes.data) {
    vec_push(&reader->result.words, word);
    return;
  }
  reader->result.replaces_files |= held != path;
  check_limits(reader, path, bytes.size);
  Strings words = read_words(reader, path, bytes);
  file_unmap(bytes);
  vec_push(&reader->result.files, path);
  vec_push(&reader->reading, path);
  expand(reader, words);
  reader->reading.count--;
}

// After -Xptxas and the like, the option is another tool's.
static bool is_options_file(Strings arguments, size_t at) {
  return (text_matches(arguments.at[at], "-optf=* --options-file=*") ||
          (text_matches(arguments.at[at], "-optf --options-file") && at + 1 < arguments.count)) &&
         !(at && text_matches(arguments.at[at - 1], "-X* --*-options"));
}

static void expand(Reader *reader, Strings arguments) {
  for (size_t i = 0; i < arguments.count; i++) {
    const char *word = arguments.at[i];
    if (*word == '@') {
      expand_file(reader, word + 1, word);
    } else if (reader->is_for_driver && is_options_file(arguments, i)) {
      Strings paths =
          text_split(strchr(word, '=') ? strchr(word, '=') + 1 : arguments.at[++i], ",");
      reader->result.has_options_file = true;
      FOR_EACH (path, paths)
        expand_file(reader, path, format("-optf=%s", path));
    } else {
      vec_push(&reader->result.words, word);
    }
  }
}

Expansion response_expand(Strings arguments, bool is_for_driver) {
  Reader reader = {.is_for_driver = is_for_driver};
  expand(&reader, arguments);
  return reader.result;
}

const char *response_write(const char *path, Strings words) {
  FILE *file = file_create(path);
  writeargv(strings_argv(words), file);
  file_finish(file, path);
  return concat("@", path, NULL);
}

// Response files: an argument `@FILE` stands for the words in FILE, which may name more files.
#pragma once

#include "base/text.h"

typedef struct {
  Strings words;
  Strings files; // that were read
  // The tool must be given `words` and not the files: one was a named pipe, which is empty now, or
  // starts with a byte order mark, which compilers and linkers take for part of a word.
  bool replaces_files;
  bool has_options_file;
} Expansion;

// Ends the process with a message when a file is not text or a limit is passed. On a driver's
// line, nvcc's --options-file names such files too.
Expansion response_expand(Strings arguments, bool is_for_driver);
// Writes the words to a file and returns the argument that stands for them.
const char *response_write(const char *path, Strings words);

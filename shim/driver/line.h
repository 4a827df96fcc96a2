// The little that cudald needs to know of a compiler driver's line.
#pragma once

#include "line/line.h"

typedef struct {
  const char *name;  // in its short form, where it has one that cudald looks for
  const char *value; // NULL where it has none
  size_t length;     // how many words it takes up
} DriverOption;

// Reads the option that starts at words.at[at].
DriverOption driver_option_read(Strings words, size_t at, bool is_nvcc);

typedef struct {
  bool links;             // as opposed to compiling, or answering a question
  bool has_dlink;         // it has nvcc's option for a device link
  bool only_device_links; // with that, it makes an object of objects and libraries, and no more
  bool wants_nvcc;        // it has a .cu source or an option that only nvcc knows
  // It has an option that a driver would refuse or misread, and nothing that only a driver knows.
  bool is_for_ld;
  bool suits_clang; // even so, clang would take it
  const char *output;
  Strings files;
  Strings sources;        // those of the files that may include a C header
  Strings search_folders; // from -L
  Strings libraries;      // what follows each -l
  Strings header_folders; // from -I and its like
} DriverLine;

// `is_nvcc` says that the driver is known to be nvcc.
DriverLine driver_line_read(Strings words, bool is_nvcc);
// Whether the environment has cudald as the linker, as after make LD=cudald.
bool cudald_is_ld(void);
// Whether the first argument is a program to run, and not a file to link.
bool driver_word_is_program(const char *word);

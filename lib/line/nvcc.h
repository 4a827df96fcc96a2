// What the options of nvcc mean to cudald.
#pragma once

#include <stdbool.h>

enum {
  NVCC_VALUE = 1,   // after = or in the next word
  NVCC_NO_LINK = 2, // nvcc stops before the link
  // No other compiler driver knows it, so a line that has it is for nvcc. For some, that holds only
  // of the long name, or of the short one with = and a value.
  NVCC_OWN = 4,
  NVCC_OWN_WHEN_LONG = 8,
  NVCC_OWN_WHEN_JOINED = 16,
};

typedef struct {
  const char *long_name, *short_name;
  unsigned flags;
} NvccOption;

// The option that a word starts with, or NULL if it has no row.
const NvccOption *nvcc_option_of(const char *word);
// Whether a line with this word can only be meant for nvcc.
bool nvcc_owns_word(const char *word);

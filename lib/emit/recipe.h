// Shell commands that make files in one folder. Each function that gives a path has added the
// commands which make that file.
#pragma once

#include "base/table.h"
#include "input/input.h"

typedef struct {
  Strings *commands;
  const char *folder;
  unsigned files;
  Table member_counts; // for each archive by its path, a Table of how many members have each name
} Recipe;

void recipe_add(Recipe *recipe, Strings words);
// Only a path, for a file that the caller will make.
const char *recipe_new_file(Recipe *recipe, const char *name);
void recipe_write(Recipe *recipe, Bytes text, const char *path);
const char *recipe_assemble(Recipe *recipe, const char *name, Strings lines);
const char *recipe_copy(Recipe *recipe, const char *name, const Input *input, uint64_t offset,
                        uint64_t size);
// A copy of an object or a member.
const char *recipe_extract(Recipe *recipe, const Input *input);

// Debian's name for a tool that suits the CPU of the link.
const char *cross_tool(const char *name);
// An assembler's string, with every byte that could mean something written as a number.
const char *assembly_string(const char *text);
// The start of a command that compiles the code in startup/.
Strings recipe_startup_compiler(void);

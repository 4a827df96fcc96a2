// Reads what a program or a shared library tells the dynamic loader.
#pragma once

#include "base/text.h"
#include "format/elf.h"

// The sonames of the libraries that cudald's stubs open, each with a null byte after it.
#define LAZY_SECTION ".cudald.lazy"

typedef struct {
  const char *soname, *interpreter; // each may be NULL
  Strings needed, run_paths;
  // Libraries whose definitions take the place of its own. Those of the second list may be missing.
  Strings filtees, optional_filtees;
  Strings lazy;
  bool has_runpath;           // a DT_RUNPATH, even an empty one
  bool run_path_is_inherited; // it is a DT_RPATH, which serves the dependencies too
  bool skips_system_folders;  // it was linked with -z nodefaultlib
  bool binds_now;             // with -z now
  bool is_program;
  bool refuses_loading; // as a library. One that can also be run, as libc can, does not.
} Dynamic;

Dynamic dynamic_read(const Elf *elf);

// Its strings point into the file.
typedef struct {
  unsigned number;
  const char *name;
  const char *library; // that must have this version; NULL for one that the file itself defines
  bool is_weak;
} Version;

typedef struct {
  VEC(Version) list;
  Bytes numbers; // for each dynamic symbol
} Versions;

Versions versions_read(const Elf *elf);
// The version that a dynamic symbol has or asks for, or NULL.
const Version *versions_of_symbol(const Versions *versions, size_t symbol);

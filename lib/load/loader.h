// What the dynamic loader would do with a program or a shared library. Nothing is run.
#pragma once

#include "input/input.h"

// How a library is found.
typedef enum {
  ROUTE_NONE,
  ROUTE_PRELOADED,
  ROUTE_PATH, // its name is a path
  ROUTE_RPATH,
  ROUTE_RUNPATH,
  ROUTE_ENVIRONMENT,
  ROUTE_CACHE,
  ROUTE_DEFAULT,
} Route;

typedef struct Loaded {
  const char *name; // by which it is asked for
  Route route;
  Input *file; // for ROUTE_NONE, a spare or NULL
  const struct Loaded *needer;
  const char *origin; // what $ORIGIN stands for in it
  bool is_opened;     // with dlopen, and so not at the start
} Loaded;

typedef VEC(Loaded *) LoadedFiles;

typedef struct {
  // Set by the caller.
  Input *root;      // the program or library, which may be only a description of one
  const char *path; // where it will lie
  bool reads_environment;
  Inputs preloaded; // libraries that are taken to be there already
  // A library that the loader would not find is still followed to what it needs in turn, if there
  // is a spare: one of these, or a file in one of these folders.
  Inputs spares;
  Strings spare_folders;

  LoadedFiles files; // in the loader's order, which starts with the root
} Load;

void loader_start(Load *load);
// As dlopen does, when `opener` calls it.
Loaded *loader_open(Load *load, const Loaded *opener, const char *name);
// Opens what NVIDIA's libraries would open by themselves.
void loader_open_parts(Load *load);
// The library that has been asked for under this name, or NULL.
Loaded *loader_find(const Load *load, const char *name);
// "LD_LIBRARY_PATH", "the loader's cache".
const char *route_describe(Route route);

// The files that the dynamic loader brings together for one program or shared library.
#pragma once

#include "load/known.h"

typedef struct Loaded {
  const char *name; // by which it is asked for
  Route route;
  Input *file; // for ROUTE_NONE, a spare or NULL
  const struct Loaded *needer;
  const char *impostor; // for ROUTE_NONE: a file of that name at which the loader gives up
  const char *origin;   // what $ORIGIN stands for in it
  bool is_opened;       // with dlopen
  bool comes_later;     // it is opened, or only an opened one needs it
  const Family *family; // by its name
  KnownFile *known;     // of `file`
  // The nearest file on the way back to the root that has a DT_RPATH, or NULL.
  const struct Loaded *inherits_from;
} Loaded;

typedef VEC(Loaded *) LoadedFiles;

typedef struct {
  // Set by the caller.
  Input *root;      // the program or library, which may be only a description of one
  const char *path; // where it will lie
  bool reads_environment;
  // It is about to be run here, so LD_PRELOAD and the file's own rights count.
  bool is_run_here;
  // If set, the load is on another machine, of which only what lies in this folder is known.
  const char *confined_to;
  Inputs preloaded; // libraries that are taken to be there already
  // A library that the loader would not find is still followed to what it needs in turn, if there
  // is a spare: one of these, or a file in one of these folders.
  Inputs spares;
  Strings spare_folders;
  KnownLibraries *known; // may be shared with loads that differ only in their root; or NULL

  bool is_secure;               // see `system_secures`
  LoadedFiles files;            // in the loader's order, which starts with the root
  LoadedFiles by_name, by_file; // the same, by their numbers in `known`
} Load;

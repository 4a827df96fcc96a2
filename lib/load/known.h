// What is known of libraries whatever loads them. The files of a folder load the same libraries
// over and over, so each is read, and each of its needs is looked for, only once.
#pragma once

#include "base/table.h"
#include "input/input.h"
#include "toolkit/family.h"

// How a library is found.
typedef enum {
  ROUTE_NONE,
  ROUTE_PRELOADED,
  ROUTE_PATH, // its name is a path
  ROUTE_RPATH,
  ROUTE_RUNPATH,
  ROUTE_ENVIRONMENT,
  ROUTE_LD_PRELOAD,
  ROUTE_CACHE,
  ROUTE_DEFAULT,
} Route;

// A name by which a library is asked for. Names, and files below, are numbered from 0.
typedef struct {
  const char *text;
  const Family *family;
  size_t number;
} LibraryName;

typedef struct {
  Route route;
  struct KnownFile *file; // NULL for ROUTE_NONE
  const char *impostor;   // in place of `file`: what is no library, and has ended the search
} Found;

// One file's request for a library. The answers are kept apart, because the run paths of the files
// that have led to this one are searched between the two.
typedef struct {
  const LibraryName *name;
  bool is_optional;
  bool has_tried_early, has_tried_late;
  Found early, late;
} Need;

typedef VEC(Need) Needs;

typedef struct KnownFile {
  Input *input;
  size_t number;             // the same under each of its paths
  const char *origin;        // what $ORIGIN stands for in it
  const LibraryName *soname; // or NULL
  Needs needs;
  bool has_read_parts;
  Needs parts; // that it opens by itself
  // Once all the names and versions that it asks for have been found: the files that had them.
  bool is_bound;
  VEC(const struct KnownFile *) providers;
} KnownFile;

typedef struct {
  Table names, files, numbers; // by text, by path, and by `input_identity`
  size_t name_count, file_count;
} KnownLibraries;

const LibraryName *known_name(KnownLibraries *known, const char *text);
KnownFile *known_library(KnownLibraries *known, Input *shared);
// A file that is described apart from any other use of it, as the root of a load is.
KnownFile *known_describe(KnownLibraries *known, Input *input, const char *origin);
Needs known_parts(KnownLibraries *known, KnownFile *file);

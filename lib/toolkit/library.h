// The libraries that a toolkit has, and which of them exports a name.
#pragma once

#include "input/input.h"
#include "toolkit/search.h"

typedef struct {
  const char *name; // what follows -l
  const char *path;
  const Family *family;
  bool is_static;
} Library;

typedef VEC(Library) Libraries;

typedef struct {
  Toolkit *toolkit;
  Places places;
  Inputs users; // the files that the libraries are for
  Libraries *by_family;
} Catalog;

Catalog *catalog_make(Toolkit *toolkit, Places places, Inputs users);
// A family's libraries, the main one first.
Libraries catalog_libraries(Catalog *catalog, const Family *family);
// Each gives NULL if there is no such library.
const Library *catalog_exporter(Catalog *catalog, const Family *family, Name name, bool is_static);
const Library *catalog_named(Catalog *catalog, const char *name, bool is_static);
const Library *catalog_file(Catalog *catalog, const char *file_name);
// Whether any library of the family, shared or static, exports the name.
bool catalog_exports(Catalog *catalog, const Family *family, Name name);
// The export of the family that a misspelt name comes closest to, or NULL if none is close.
const char *catalog_nearest(Catalog *catalog, const Family *family, const char *name);

Input *library_input(const Library *library);
bool library_exports(const Library *library, Name name);
// Whether a file, which may be NULL, is named as that library, in shared or in static form.
bool library_is_form_of(const Library *library, const char *path);
// The family of an input that is one of NVIDIA's libraries or a member of one, or NULL.
const Family *family_of_input(const Input *input);
// The major version of the CUDA runtime that an input is or needs, or 0.
unsigned runtime_of(const Input *input);

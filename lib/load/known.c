#include "load/known.h"

#include "base/file.h"
#include "toolkit/installed.h"

const LibraryName *known_name(KnownLibraries *known, const char *text) {
  LibraryName *name = table_obtain(&known->names, text, sizeof *name);
  if (!name->text)
    *name = (LibraryName){text, family_of_loaded(text), known->name_count++};
  return name;
}

static size_t number_of(KnownLibraries *known, const Input *input) {
  const char *identity = input_identity(input);
  if (!table_has(&known->numbers, identity)) {
    table_set(&known->numbers, identity, XDUP(size_t, &known->file_count));
    known->file_count++;
  }
  return *(const size_t *)table_get(&known->numbers, identity);
}

static Needs needs_of(KnownLibraries *known, Strings names) {
  return MAP(Needs, name, names, (Need){.name = known_name(known, name)});
}

static Needs own_needs(KnownLibraries *known, const Dynamic *dynamic) {
  Needs needs = needs_of(known, dynamic->needed);
  vec_append(&needs, needs_of(known, dynamic->filtees));
  FOR_EACH (name, dynamic->optional_filtees)
    vec_push(&needs, (Need){known_name(known, name), .is_optional = true});
  return needs;
}

KnownFile *known_describe(KnownLibraries *known, Input *input, const char *origin) {
  const Dynamic *dynamic = &input_load_dynamic(input)->dynamic;
  KnownFile file = {.input = input,
                    .number = number_of(known, input),
                    .origin = origin,
                    .soname = dynamic->soname ? known_name(known, dynamic->soname) : NULL,
                    .needs = own_needs(known, dynamic)};
  return XDUP(KnownFile, &file);
}

KnownFile *known_library(KnownLibraries *known, Input *shared) {
  if (!table_has(&known->files, shared->path))
    table_set(&known->files, shared->path,
              known_describe(known, shared, path_folder(shared->path)));
  return table_get(&known->files, shared->path);
}

Needs known_parts(KnownLibraries *known, KnownFile *file) {
  if (!file->has_read_parts)
    file->parts = needs_of(known, library_parts(file->input));
  file->has_read_parts = true;
  return file->parts;
}

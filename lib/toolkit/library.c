#include "toolkit/library.h"

#include "base/file.h"

enum { MOST_TYPOS = 2, SHORTEST_WITH_MOST_TYPOS = 12 };

Catalog *catalog_make(Toolkit *toolkit, Strings other_folders) {
  Catalog catalog = {toolkit, strings_from(other_folders, 0), XCNEWVEC(Libraries, family_count)};
  vec_push(&catalog.other_folders, "/usr/lib/wsl/lib");
  return XDUP(Catalog, &catalog);
}

Input *library_input(const Library *library) {
  return input_load(input_open(library->path));
}

bool library_exports(const Library *library, Name name) {
  return symbols_define(library_input(library)->symbols, name);
}

bool library_is_form_of(const Library *library, const char *path) {
  const char *name = path ? library_name_of_file(path) : NULL;
  size_t length = strlen(library->name);
  const char *suffix = strstr(library->name, "_static");
  length -= suffix ? strlen(suffix) : 0;
  return name && strncmp(name, library->name, length) == 0 &&
         (!name[length] || text_starts(name + length, "_static"));
}

static const Library *find_named(Libraries libraries, const char *name, bool is_static) {
  return FIND(library, libraries,
              library->is_static == is_static && text_equal(library->name, name));
}

// libcudnn and libcudnn_graph both export cudnnCreate. The main library has the shorter name.
static int by_importance(const void *a, const void *b) {
  const Library *first = a, *second = b;
  int longer = (int)strlen(first->name) - (int)strlen(second->name);
  return longer ? longer : strcmp(first->path, second->path);
}

static void add_libraries(Libraries *libraries, const Family *family, const char *folder) {
  FOR_EACH (pattern, text_split(family->libraries, " ")) {
    // In version order, so libX.so comes before libX.so.1.
    FOR_EACH (path, path_glob(folder, format("lib%s.[as]*", pattern))) {
      Library library = {library_name_of_file(path), path, family, text_ends(path, ".a")};
      if (family_of_library(library.name) == family && file_is_regular(path) &&
          !find_named(*libraries, library.name, library.is_static))
        vec_push(libraries, library);
    }
  }
}

Libraries catalog_libraries(Catalog *catalog, const Family *family) {
  Libraries *libraries = &catalog->by_family[family - families];
  if (libraries->at)
    return *libraries;
  *libraries = (Libraries){XNEW(Library), 0, 1};
  Strings own = family->kind == FAMILY_DRIVER ? strings_from(catalog->toolkit->stub_folders, 0)
                                              : (Strings){0};
  vec_append(&own, catalog->toolkit->library_folders);
  // All of a family comes from the first folder that has any of it.
  FOR_EACH (folder, own)
    if (!libraries->count)
      add_libraries(libraries, family, folder);
  // Another toolkit's libraries would not match this one's.
  FOR_EACH (folder, catalog->other_folders)
    if (!libraries->count && (family->kind != FAMILY_TOOLKIT || !folder_is_toolkits(folder)))
      add_libraries(libraries, family, path_absolute(folder));
  qsort(libraries->at, libraries->count, sizeof *libraries->at, by_importance);
  return *libraries;
}

const Library *catalog_exporter(Catalog *catalog, const Family *family, Name name, bool is_static) {
  return FIND(library, catalog_libraries(catalog, family),
              library->is_static == is_static && library_exports(library, name));
}

bool catalog_exports(Catalog *catalog, const Family *family, Name name) {
  return catalog_exporter(catalog, family, name, false) ||
         catalog_exporter(catalog, family, name, true);
}

const Library *catalog_named(Catalog *catalog, const char *name, bool is_static) {
  const Family *family = family_of_library(name);
  return family ? find_named(catalog_libraries(catalog, family), name, is_static) : NULL;
}

const char *catalog_nearest(Catalog *catalog, const Family *family, const char *name) {
  const char *nearest = NULL, *versioned = format("%s_v2", name);
  size_t least = strlen(name) < SHORTEST_WITH_MOST_TYPOS ? MOST_TYPOS : MOST_TYPOS + 1;
  Libraries libraries = catalog_libraries(catalog, family);
  FOR_EACH (library, libraries) {
    if (library->is_static != libraries.at[0].is_static)
      continue;
    FOR_EACH (symbol, library_input(library)->symbols) {
      const char *export = name_text(symbol->name);
      if (!symbol_is_defined(symbol) || family_of_symbol(export) != family)
        continue;
      size_t distance = text_equal(export, versioned) ? 0 : text_distance(name, export);
      if (distance < least && !text_equal(export, name)) {
        least = distance;
        nearest = export;
      }
    }
  }
  return nearest;
}

const Family *family_of_input(const Input *input) {
  return family_of_file(input->archive ? input->archive->path : input->path);
}

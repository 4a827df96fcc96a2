#include "toolkit/library.h"

#include "base/file.h"
#include "target/cpu.h"

enum { MOST_TYPOS = 2, SHORTEST_WITH_MOST_TYPOS = 12 };

Catalog *catalog_make(Toolkit *toolkit, Places places, Inputs users) {
  return XDUP(Catalog, (&(Catalog){toolkit, places, users, XCNEWVEC(Libraries, family_count)}));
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

static Library library_at(const char *path) {
  return (Library){library_name_of_file(path), path, family_of_file(path), text_ends(path, ".a")};
}

// In a cross link, many of the folders are this machine's own.
static bool is_for_target(const char *path) {
  return cpu == native_cpu || file_machine(path) == cpu->machine;
}

static Libraries read_folder(const Family *family, const char *folder) {
  Libraries libraries = {0};
  FOR_EACH (pattern, text_split(family->libraries, " ")) {
    // In version order, so libX.so comes before libX.so.1.
    FOR_EACH (path, path_glob(folder, format("lib%s.[as]*", pattern))) {
      Library library = library_at(path);
      if (library.family == family && file_is_regular(path) && is_for_target(path) &&
          !find_named(libraries, library.name, library.is_static))
        vec_push(&libraries, library);
    }
  }
  return libraries;
}

static size_t count_lacking(const Catalog *catalog, Libraries libraries) {
  size_t count = 0;
  FOR_EACH (user, catalog->users)
    FOR_EACH (symbol, user->symbols)
      count += symbol_is_needed(symbol) &&
               family_of_symbol(name_text(symbol->name)) == libraries.at[0].family &&
               !ANY(library, libraries, library_exports(library, symbol->name));
  return count;
}

// All of a family comes from the first folder that has any of it. One that is installed apart may
// be there in several releases, so a later folder wins if it lacks fewer of the wanted names. And
// since wheels have no static libraries, those may come from a later folder too.
static Libraries find_libraries(Catalog *catalog, const Family *family) {
  Libraries best = {0}, archives = {0};
  FOR_EACH (folder, search_folders(catalog->toolkit, &catalog->places, family)) {
    Libraries found = read_folder(family, folder);
    if (found.count && !family_is_apart(family))
      return found;
    if (found.count &&
        (!best.count || count_lacking(catalog, found) < count_lacking(catalog, best)))
      best = found;
    if (!archives.count)
      archives = MAP_IF(Libraries, each, found, each->is_static, *each);
  }
  if (!ANY(library, best, library->is_static))
    vec_append(&best, archives);
  return best;
}

Libraries catalog_libraries(Catalog *catalog, const Family *family) {
  Libraries *libraries = &catalog->by_family[family - families];
  if (libraries->at)
    return *libraries;
  *libraries = (Libraries){XNEW(Library), 0, 1};
  vec_append(libraries, find_libraries(catalog, family));
  vec_sort(*libraries, by_importance);
  return *libraries;
}

const Library *catalog_file(Catalog *catalog, const char *file_name) {
  const Family *family = family_of_file(file_name);
  if (!family)
    return NULL;
  FOR_EACH (folder, search_folders(catalog->toolkit, &catalog->places, family)) {
    Library library = library_at(path_join(folder, file_name));
    if (file_is_regular(library.path) && is_for_target(library.path))
      return XDUP(Library, &library);
  }
  return NULL;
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

// Programs have functions of their own that start with cu and cuda, so those prefixes prove little.
static bool is_name_of(const Family *family, const char *name) {
  if (family_of_symbol(name) != family)
    return false;
  bool has_common_prefix = family == family_runtime || family == family_of_library("cuda");
  return !has_common_prefix || symbol_is_known(name);
}

static bool lies_among_nvidias(const Input *file, const Family *family) {
  const char *folder = path_folder(path_real(file->path));
  const char *runtime = path_join(folder, "libcudart_static.a");
  return (file_is_regular(runtime) && !path_same(runtime, file->path)) ||
         ANY(path, path_glob(folder, "lib*.so.[0-9]*"),
             family_of_file(path) == family || family_of_file(path) == family_runtime);
}

// A user may call a library of their own libcuda.a. NVIDIA's shared libraries have a version in
// their soname, and its static ones define its names, but for helpers such as liblapack_static.a.
static bool bears_out_name(Input *file, const Family *family) {
  if (!*family->symbols || file->kind == INPUT_SCRIPT)
    return true;
  if (file->kind == INPUT_SHARED && input_load_dynamic(file)->dynamic.soname &&
      text_matches(file->dynamic.soname, "*.so.[0-9]*"))
    return true;
  return ANY(symbol, input_load(file)->symbols,
             symbol_is_defined(symbol) && is_name_of(family, name_text(symbol->name))) ||
         lies_among_nvidias(file, family);
}

const Family *family_of_input(const Input *input) {
  Input *file = input->archive ? input->archive : (Input *)input;
  if (!file->knows_family) {
    const Family *named = family_of_file(file->path);
    file->family = named && bears_out_name(file, named) ? named : NULL;
    file->knows_family = true;
  }
  return file->family;
}

unsigned runtime_of(const Input *input) {
  unsigned major = runtime_major(input->dynamic.soname);
  FOR_EACH (needed, input->dynamic.needed)
    major = major ? major : runtime_major(needed);
  const Input *archive = input->kind == INPUT_ARCHIVE ? input : input->archive;
  if (!archive || family_of_input(input) != family_runtime)
    return major;
  Toolkit *toolkit = toolkit_at(path_folder(path_real(archive->path)));
  return toolkit ? toolkit_major(toolkit) : 0;
}

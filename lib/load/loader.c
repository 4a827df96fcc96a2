#include "load/loader.h"

#include "base/file.h"
#include "target/cpu.h"

enum { DEEPEST_INCLUDE = 4 };

static void read_configuration(const char *path, int depth, Strings *folders) {
  FOR_EACH (line, text_split(file_read_text(path), "\n")) {
    Strings words = text_split(xstrndup(line, strcspn(line, "#")), " \t\r");
    if (words.count == 1)
      vec_push(folders, words.at[0]);
    if (words.count != 2 || !text_equal(words.at[0], "include") || depth == DEEPEST_INCLUDE)
      continue;
    const char *pattern = text_after(words.at[1], "/");
    FOR_EACH (file, pattern ? path_glob("/", pattern) : path_glob(path_folder(path), words.at[1]))
      read_configuration(file, depth + 1, folders);
  }
}

Strings loader_folders(void) {
  static Strings folders;
  if (!folders.count) {
    read_configuration("/etc/ld.so.conf", 0, &folders);
    FOR_EACH (folder, system_library_folders())
      if (!text_starts(folder, "/usr/local/"))
        vec_push(&folders, folder);
  }
  return folders;
}

static Strings substitute(Strings folders, const char *token, Strings values) {
  const char *plain = format("$%s", token), *braced = format("${%s}", token);
  Strings result = {0};
  FOR_EACH (folder, folders)
    FOR_EACH (value, values)
      strings_add_once(&result, text_replace(text_replace(folder, braced, value), plain, value));
  return result;
}

// What $LIB and $PLATFORM stand for depends on the distribution and the CPU, so each is tried.
Strings loader_expand(Strings run_paths, const char *path) {
  Strings folders =
      substitute(run_paths, "LIB", STRINGS(path_join("lib", cpu.multiarch), "lib64", "lib"));
  folders = substitute(folders, "PLATFORM", text_split(cpu.platforms, " "));
  return substitute(folders, "ORIGIN", STRINGS(path_folder(path)));
}

static Input *find_in(Strings folders, const Input *shared, const char *needed) {
  FOR_EACH (folder, folders) {
    Input *input = input_open(strchr(needed, '/') ? needed : path_join(folder, needed));
    if (input && input->kind == INPUT_SHARED && input->machine == shared->machine)
      return input;
  }
  return NULL;
}

Input *loader_find(const Input *shared, const char *needed) {
  Input *input = find_in(loader_expand(shared->run_paths, shared->path), shared, needed);
  return input ? input : find_in(loader_folders(), shared, needed);
}

typedef struct {
  Input *library;
  Strings inherited; // the DT_RPATH of each library that led to it
} Loaded;

// A DT_RPATH comes before LD_LIBRARY_PATH, and a DT_RUNPATH after it.
static Strings search_order(Loaded *loaded, Strings folders) {
  const Input *library = loaded->library;
  Strings own = loader_expand(library->run_paths, library->path), order = {0};
  if (library->run_path_is_inherited) {
    vec_append(&own, loaded->inherited);
    loaded->inherited = own;
  }
  if (library->run_path_is_inherited || !own.count)
    vec_append(&order, loaded->inherited);
  vec_append(&order, path_list("LD_LIBRARY_PATH"));
  vec_append(&order, own);
  vec_append(&order, folders);
  vec_append(&order, loader_folders());
  return order;
}

Dependencies loader_dependencies(Inputs shared, Strings folders, Inputs known) {
  Dependencies dependencies = {0};
  VEC(Loaded) queue = {0};
  Strings seen = {0};
  FOR_EACH (library, shared) {
    vec_push(&queue, (Loaded){library, {0}});
    vec_push(&seen, input_soname(library));
  }
  for (size_t i = 0; i < queue.count; i++) {
    Input *library = input_load(queue.at[i].library);
    FOR_EACH (symbol, library->symbols)
      if (i >= shared.count && symbol_is_defined(symbol))
        name_map_set(&dependencies.definers, symbol->name, library);
    Strings order = search_order(&queue.at[i], folders), inherited = queue.at[i].inherited;
    FOR_EACH (needed, library->needed) {
      if (strings_contain(seen, needed))
        continue;
      vec_push(&seen, needed);
      Input *input = find_in(order, library, needed);
      if (input || (input = FIND(each, known, text_equal(input_soname(input_load(each)), needed))))
        vec_push(&queue, (Loaded){input, inherited});
      else
        vec_push(&dependencies.absent, needed);
    }
  }
  return dependencies;
}

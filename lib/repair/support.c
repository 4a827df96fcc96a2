// Adds the compiler's and the system's libraries that C++ and CUDA objects take for granted.
#include "base/file.h"
#include "repair/repairs.h"
#include "toolkit/api/foreign.h"

// Each is added only beside CUDA, or C++ where it says so. Before glibc 2.34, dl, rt and pthread
// were apart from libc, and an ld line may lack libc itself.
static const struct {
  const char *name;
  bool beside_cxx;
} libraries[] = {
    {"stdc++", true}, {"m", true},        {"c", false},     {"dl", false},
    {"rt", false},    {"pthread", false}, {"gcc_s", false}, {"gcc_eh", false},
};

static bool is_undefined(const Plan *plan, Name name) {
  Binding binding = resolution_binding(plan->resolution, name);
  return !binding.definer && binding.referrer && binding.referrer->kind != INPUT_SHARED;
}

static bool involves_cxx(const Plan *plan) {
  static const char names[] = "_Z* __gxx_* __cxa_guard_* __cxa_pure_virtual";
  return ANY(object, plan->resolution->objects,
             ANY(symbol, object->symbols, text_matches(name_text(symbol->name), names)));
}

static bool was_added(const Plan *plan, const char *name) {
  FOR_EACH (item, plan->line.items) {
    const char *given = item->added ? item->name : NULL;
    if (given && item->kind == ITEM_FILE)
      given = library_name_of_file(given);
    if (given && text_equal(given, name))
      return true;
  }
  return false;
}

// The item for -lNAME.
static Item *library_item(const Plan *plan, const char *name) {
  bool is_static =
      plan_is_static(plan) || (plan->facts->wants_static_libstdcxx && text_equal(name, "stdc++"));
  Item *item = item_file(name, (State){.is_static = is_static, .as_needed = true});
  item->kind = ITEM_LIBRARY;
  return item;
}

// The same if the linker will find that, or else an item for the compiler's own file, or NULL.
static Item *make_item(Plan *plan, const char *name) {
  Item *item = library_item(plan, name);
  bool is_static = item->state.is_static;
  const Sources *sources = &plan->resolution->sources;
  if (sources_find_library(sources, name, is_static))
    return item;
  if (sources_find_library(sources, "gcc", true))
    return NULL; // the line has the compiler's folder already
  const char *path = plan_compiler_file(plan, format("lib%s.%s", name, is_static ? "a" : "so"));
  return path ? item_file(path, item->state) : NULL;
}

// The first undefined name that the item, which may be a script, would define.
static const Symbol *find_use(const Plan *plan, Item *item) {
  Line alone = plan->line;
  alone.items = (Items){&item, 1, 1};
  Sources sources = sources_find(&alone, plan->facts->flavor, true);
  FOR_EACH (source, sources.list)
    if (source->input)
      FOR_EACH (symbol, input_load(source->input)->symbols)
        if (symbol_is_defined(symbol) && !(symbol->flags & SYMBOL_VERSIONED) &&
            is_undefined(plan, symbol->name))
          return symbol;
  return NULL;
}

static void record(Plan *plan, const char *spelling, Name name, const char *place) {
  plan_record(plan, format("add %s", spelling), name_text(name),
              resolution_binding(plan->resolution, name).referrer->name,
              format("add %s %s", text_quote(spelling), place));
}

// libgcc_s.so is a script that names files in the compiler's folder.
static void add_compiler_folder(Plan *plan, const char *file) {
  const char *folder = path_folder(file);
  if (paths_contain(plan->line.search_folders, folder))
    return;
  plan->line.search_folders = strings_from(plan->line.search_folders, 0);
  vec_push(&plan->line.search_folders, folder);
  plan_add_option(plan, STRINGS(format("-L%s", folder)));
}

static bool add_library(Plan *plan, const char *name) {
  Item *item = was_added(plan, name) ? NULL : make_item(plan, name);
  if (item && item->kind == ITEM_FILE && text_equal(name, "gcc_s"))
    add_compiler_folder(plan, item->name);
  const Symbol *use = item ? find_use(plan, item) : NULL;
  if (!use)
    return false;
  record(plan, item_spelling(item), use->name, "after the objects");
  plan_add_last(plan, item);
  return true;
}

// nvcc -Xcompiler -fopenmp compiles OpenMP, and leaves its runtime to the link. Where the names ask
// for several runtimes, the first in their table is the one to have.
static bool add_foreign_runtime(Plan *plan) {
  const ForeignRuntime *first = NULL;
  FOR_EACH (name, plan->resolution->undefined) {
    const ForeignRuntime *runtime = foreign_runtime_of(name_text(name));
    if (runtime && (!first || runtime < first) && is_undefined(plan, name) &&
        plan_lacks(plan, name))
      first = runtime;
  }
  return first && first->library && add_library(plan, first->library);
}

// atexit needs the handle of the library that calls it, which the compiler's start file defines.
static bool add_start_files(Plan *plan) {
  Name handle = name_of("__dso_handle");
  if (!plan->line.is_shared || !is_undefined(plan, handle))
    return false;
  const char *begin = plan_compiler_file(plan, "crtbeginS.o");
  const char *end = plan_compiler_file(plan, "crtendS.o");
  if (!begin || !end || !symbols_define(input_load(input_open(begin))->symbols, handle))
    return false;
  record(plan, begin, handle, "before the objects, and crtendS.o after them");
  Item *first = item_file(begin, (State){0}), *last = item_file(end, (State){0});
  first->added = last->added = true;
  vec_insert(&plan->line.items, 0, first);
  vec_push(&plan->line.items, last);
  return true;
}

// Only a program with start files can use the C library.
static bool can_use_libc(const Plan *plan) {
  return plan->line.is_shared || resolution_binding(plan->resolution, name_of("_start")).definer;
}

static bool may_help(const Plan *plan) {
  return plan->settings->add_libraries && can_use_libc(plan) &&
         ANY(name, plan->resolution->undefined, is_undefined(plan, name));
}

// A linker lets a shared library leave any name undefined. The static runtime's calls into the
// parts of an old glibc would then work only in a program that happens to have loaded those.
bool detect_support(const Plan *plan) {
  const Resolution *resolution = plan->resolution;
  if (!may_help(plan) || !plan->line.is_shared || resolution->sources.has_unread ||
      !runtime_is_static(plan) || !resolution_binding(resolution, name_of("malloc")).definer)
    return false;
  return ANY(part, STRINGS("dl", "rt", "pthread"), find_use(plan, library_item(plan, part)));
}

bool apply_support(Plan *plan) {
  if (!may_help(plan))
    return false;
  bool has_cuda = plan_involves_cuda(plan), has_cxx = involves_cxx(plan);
  for (size_t i = 0; i < COUNT_OF(libraries); i++)
    if ((has_cuda || (has_cxx && libraries[i].beside_cxx)) && add_library(plan, libraries[i].name))
      return true;
  return has_cuda && (add_foreign_runtime(plan) || add_start_files(plan));
}

// Two images behave as one would if nothing in one can tell that the other is apart. A strong name
// has one definition, so all the modules that mention it are one group. A weak one, such as that of
// a template or an inline variable, is defined in every module that has seen it, and a device link
// picks one definition. Each image may have a copy of its own, as long as:
//
// - the definitions are alike, and no module leaves the name to another;
// - if it is a variable, the host does not use it, and only one image's code does. The runtime
//   knows a variable by one host address, which could lead to any of the copies;
// - a copy of a variable takes little of the GPU's memory.
//
// On a GPU that an image has no code for, the driver links the PTX of that image's modules. So all
// this must hold for the PTX as well as for the machine code.
//
// A function's address means something only in its own image, and may travel through memory. So all
// the modules that take one or call through one are a group, along with NVIDIA's own.
//
// clang's modules are one group too: the linker joins their tables, which go to a single image.
#include "device/groups.h"

#include "input/host_code.h"
#include "input/registered.h"
#include "toolkit/library.h"

#include <sys/param.h>

// No larger variable is copied. cuRAND's header gives each module two tables of 100 KiB, and a
// program that includes it everywhere can still be split.
enum { LARGEST_COPY = 256 << 10 };

typedef struct {
  bool is_defined, is_weak_variable;
  bool is_single; // there must be one copy in all
  size_t first;   // the place, from 1, of the first module that it binds
} Use;

typedef struct {
  Modules modules;
  size_t *leaders; // a forest in which each tree is a group, with its first module for a root
  Use *uses;       // by name
} Grouping;

static size_t find_root(Grouping *grouping, size_t at) {
  size_t *leaders = grouping->leaders;
  while (leaders[at] != at)
    at = leaders[at] = leaders[leaders[at]];
  return at;
}

static void join(Grouping *grouping, size_t *first, size_t module) {
  *first = *first ? *first : module + 1;
  size_t a = find_root(grouping, *first - 1), b = find_root(grouping, module);
  grouping->leaders[a > b ? a : b] = a > b ? b : a;
}

static void read_device_uses(Grouping *grouping, Symbols symbols) {
  FOR_EACH (symbol, symbols) {
    Use *use = &grouping->uses[symbol->name];
    bool is_weak = symbol_is_defined(symbol) && symbol->flags & SYMBOL_WEAK;
    bool is_variable = !(symbol->flags & (SYMBOL_FUNCTION | SYMBOL_SHARED));
    // A texture or surface has no section, even where it is defined.
    use->is_defined |= symbol_is_defined(symbol) || (is_variable && symbol_is_needed(symbol));
    use->is_weak_variable |= is_weak && is_variable;
    use->is_single |= !is_weak || symbol->flags & SYMBOL_MANAGED;
  }
}

// A module's own object names each of its variables, if only to register it. Any other input that
// names one is taken to use it, and so is whoever loads an output that exports it.
static void read_host_uses(Use *uses, const Plan *plan, const Input *input, bool is_module) {
  bool exports = plan_exports_names(plan);
  Names doubtful = {0};
  FOR_EACH (symbol, input->symbols) {
    Use *use = &uses[symbol->name];
    if (!use->is_weak_variable || use->is_single)
      continue;
    use->is_single = !is_module || input->is_lto || (exports && !(symbol->flags & SYMBOL_HIDDEN));
    names_insert(&doubtful, symbol->name);
  }
  FOR_EACH (name, doubtful.count ? host_uses_beyond_registration(input, doubtful) : doubtful)
    uses[name].is_single = true;
  free(doubtful.at);
}

// The weak variables that a module's object registers under host symbols of other names. Which
// symbol is for which variable is not known, so a use of any counts for all.
typedef struct {
  Names variables, host_symbols;
} Renamed;

static Renamed find_renamed(const Use *uses, Module *module) {
  Input *object = module->input;
  Names registered = host_registered(object), others = {0};
  FOR_EACH (symbol, module->symbols)
    if (uses[symbol->name].is_weak_variable && !names_include(registered, symbol->name))
      names_insert(&others, symbol->name);
  bool can_be_read = module->is_in_output && !object->is_lto;
  if (!can_be_read)
    return (Renamed){.variables = others};
  Renamed renamed = {.variables = FILTER(name, others, host_has_string(object, name_text(name)))};
  free(others.at);
  if (renamed.variables.count)
    renamed.host_symbols = FILTER(name, registered,
                                  !module_symbol(module, name) &&
                                      !(input_symbol(object, name)->flags & SYMBOL_FUNCTION));
  return renamed;
}

static void read_all_host_uses(Use *uses, const Plan *plan) {
  typedef VEC(Renamed) RenamedList;
  RenamedList list = MAP(RenamedList, module, plan->modules, find_renamed(uses, module));
  FOR_EACH (renamed, list)
    FOR_EACH (name, renamed->host_symbols)
      uses[name].is_weak_variable = true;

  NameMap linked = modules_by_wrapper(plan->modules);
  FOR_EACH (shared, plan->resolution->shared)
    read_host_uses(uses, plan, shared, false);
  FOR_EACH (object, plan->resolution->objects)
    read_host_uses(uses, plan, object,
                   cuda_modules(object).count && !object->cuda->programs.count &&
                       ALL(module, object->cuda->modules, name_map_get(&linked, module->wrapper)));
  free(linked.at);

  // Where a host symbol cannot be seen, as in a shared library, it may have any use.
  FOR_EACH (renamed, list)
    if (renamed->host_symbols.count < renamed->variables.count ||
        ANY(name, renamed->host_symbols, uses[name].is_single))
      FOR_EACH (name, renamed->variables)
        uses[name].is_single = true;
  free(list.at);
}

static int by_name(const void *a, const void *b) {
  const WeakBody *first = a, *second = b;
  return (first->name > second->name) - (first->name < second->name);
}

// Appends one body for each name, which stands for all the module's forms of it.
static void add_bodies(WeakBodies *all, const Module *module) {
  size_t first = all->count;
  vec_sort(module->ties.bodies, by_name);
  FOR_EACH (body, module->ties.bodies) {
    if (all->count == first || vec_last(*all).name != body->name)
      vec_push(all, (WeakBody){.name = body->name});
    vec_last(*all).digest += body->digest;
    vec_last(*all).size = MAX(vec_last(*all).size, body->size);
  }
}

static void compare_bodies(Grouping *grouping) {
  WeakBodies all = {0};
  FOR_EACH (module, grouping->modules)
    add_bodies(&all, module);
  vec_sort(all, by_name);
  for (size_t i = 1; i < all.count; i++) {
    const WeakBody *body = &all.at[i], *previous = body - 1;
    bool is_copy = body->name == previous->name;
    if (is_copy && (body->digest != previous->digest || body->size > LARGEST_COPY))
      grouping->uses[body->name].is_single = true;
  }
  free(all.at);
}

static void join_by_names(Grouping *grouping, size_t module, Symbols symbols) {
  FOR_EACH (symbol, symbols) {
    Use *use = &grouping->uses[symbol->name];
    if (use->is_defined && (use->is_single || symbol->flags & SYMBOL_USED))
      join(grouping, &use->first, module);
  }
}

// A redundant module registers kernels whose code is in another of the same file. And which of a
// shared library's fatbins is whose is known only from their order.
static bool keeps_together(const Input *input) {
  return input->cuda->has_merged || input->kind == INPUT_SHARED;
}

size_t *groups_find(const Plan *plan) {
  Modules modules = plan->modules;
  modules_read(modules, plan->settings->jobs);
  modules_read_ptx(modules, plan->settings->jobs);
  Grouping grouping = {modules, XNEWVEC(size_t, modules.count), XCNEWVEC(Use, name_count())};
  FOR_EACH (module, modules) {
    read_device_uses(&grouping, module->symbols);
    read_device_uses(&grouping, module->ptx_symbols);
  }
  read_all_host_uses(grouping.uses, plan);
  compare_bodies(&grouping);

  size_t first_with_pointers = 0, first_of_clangs = 0;
  for (size_t i = 0; i < modules.count; i++) {
    Module *module = modules.at[i];
    grouping.leaders[i] = i;
    if (module->ties.uses_pointers || family_of_input(module->input) || module->is_runtime)
      join(&grouping, &first_with_pointers, i);
    if (!module->calls_registrar)
      join(&grouping, &first_of_clangs, i);
    if (i && modules.at[i - 1]->input == module->input && keeps_together(module->input))
      join(&grouping, &(size_t){i}, i);
    join_by_names(&grouping, i, module->symbols);
    join_by_names(&grouping, i, module->ptx_symbols);
  }
  for (size_t i = 0; i < modules.count; i++)
    grouping.leaders[i] = find_root(&grouping, i);
  free(grouping.uses);
  return grouping.leaders;
}

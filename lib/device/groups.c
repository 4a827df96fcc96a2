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
// this must hold for the PTX as well as for the machine code. LTO IR is read as the PTX of a
// survey. A call joins its two modules, so whatever LTO could inline stays in one image.
//
// A function's address means something only in its own image, and may travel through memory. So all
// the modules that take one or call through one are a group, along with NVIDIA's own.
//
// clang's modules are one group too: the linker joins their tables, which go to a single image.
#include "device/groups.h"

#include <sys/param.h>

// No larger variable is copied. cuRAND's header gives each module two tables of 100 KiB, and a
// program that includes it everywhere can still be split.
enum { LARGEST_COPY = 256 << 10 };

// Something that binds modules together, such as a name.
typedef struct {
  bool has_module;
  size_t first; // the place of the first module that it binds
} Bond;

typedef struct {
  bool is_defined;
  bool is_single; // there must be one copy in all
  Bond bond;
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

static void join(Grouping *grouping, size_t first, size_t second) {
  size_t a = find_root(grouping, first), b = find_root(grouping, second);
  grouping->leaders[MAX(a, b)] = MIN(a, b);
}

static void join_by_bond(Grouping *grouping, Bond *bond, size_t module) {
  if (bond->has_module)
    join(grouping, bond->first, module);
  else
    *bond = (Bond){true, module};
}

static void read_uses(Grouping *grouping, Symbols symbols, const HostUses *host) {
  FOR_EACH (symbol, symbols) {
    Use *use = &grouping->uses[symbol->name];
    bool is_weak = symbol_is_defined(symbol) && symbol->flags & SYMBOL_WEAK;
    bool is_variable = !(symbol->flags & (SYMBOL_FUNCTION | SYMBOL_SHARED));
    // A texture or surface has no section, even where it is defined.
    use->is_defined |= symbol_is_defined(symbol) || (is_variable && symbol_is_needed(symbol));
    use->is_single |= !is_weak || symbol->flags & SYMBOL_MANAGED ||
                      name_set_has(&host->weak_variables, symbol->name);
  }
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
      join_by_bond(grouping, &use->bond, module);
  }
}

// A redundant module registers kernels whose code is in another of the same file. And which of a
// shared library's fatbins is whose is known only from their order.
static bool keeps_together(const Input *input) {
  return input->cuda->has_merged || input->kind == INPUT_SHARED;
}

size_t *groups_find(const DeviceRequest *request) {
  Modules modules = request->modules;
  modules_read(modules, request->options.jobs);
  modules_read_ptx(modules, request->options.jobs);
  Grouping grouping = {modules, XNEWVEC(size_t, modules.count), XCNEWVEC(Use, name_count() + 1)};
  FOR_EACH (module, modules) {
    read_uses(&grouping, module_code_symbols(module), &request->uses);
    read_uses(&grouping, module->ptx_symbols, &request->uses);
  }
  compare_bodies(&grouping);

  Bond pointers = {0}, table = {0};
  for (size_t i = 0; i < modules.count; i++) {
    Module *module = modules.at[i];
    grouping.leaders[i] = i;
    if (module->ties.uses_pointers || family_of_input(module->input) || module->is_runtime)
      join_by_bond(&grouping, &pointers, i);
    if (!module->calls_registrar)
      join_by_bond(&grouping, &table, i);
    if (i && modules.at[i - 1]->input == module->input && keeps_together(module->input))
      join(&grouping, i - 1, i);
    join_by_names(&grouping, i, module_code_symbols(module));
    join_by_names(&grouping, i, module->ptx_symbols);
  }
  for (size_t i = 0; i < modules.count; i++)
    grouping.leaders[i] = find_root(&grouping, i);
  free(grouping.uses);
  return grouping.leaders;
}

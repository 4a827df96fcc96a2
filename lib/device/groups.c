// Two images behave as one would if nothing in one can tell that the other is apart. A strong name
// has one definition, so all the modules that mention it are one group. A weak one, such as that of
// a template or an inline variable, is defined in every module that has seen it, and a device link
// picks one definition. Each image may have a copy of its own, as long as:
//
// - the definitions are alike, and no module leaves the name to another;
// - if it is a variable, the host does not use it, and only one image's code does. The runtime
//   knows a variable by one host address, which could lead to any of the copies.
//
// A function's address means something only in its own image, and may travel through memory. So all
// the modules that take one or call through one are a group, along with NVIDIA's own.
//
// clang's modules are one group too: the linker joins their tables, which go to a single image.
#include "device/groups.h"

#include "input/host_code.h"
#include "toolkit/library.h"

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

static void read_device_uses(Grouping *grouping, Module *module) {
  FOR_EACH (symbol, module_symbols(module)) {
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
  bool exports = plan->line.is_shared || plan->line.exports_all;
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

static void read_all_host_uses(Use *uses, const Plan *plan) {
  NameMap linked = modules_by_wrapper(plan->modules);
  FOR_EACH (shared, plan->resolution->shared)
    read_host_uses(uses, plan, shared, false);
  FOR_EACH (object, plan->resolution->objects)
    read_host_uses(uses, plan, object,
                   cuda_modules(object).count && !object->cuda->programs.count &&
                       ALL(module, object->cuda->modules, name_map_get(&linked, module->wrapper)));
  free(linked.at);
}

static int by_name_and_arch(const void *a, const void *b) {
  const WeakBody *first = a, *second = b;
  if (first->name != second->name)
    return first->name < second->name ? -1 : 1;
  return (first->arch > second->arch) - (first->arch < second->arch);
}

static void compare_bodies(Grouping *grouping) {
  WeakBodies all = {0};
  FOR_EACH (module, grouping->modules)
    vec_append(&all, module->ties.bodies);
  vec_sort(all, by_name_and_arch);
  for (size_t i = 1; i < all.count; i++)
    if (!by_name_and_arch(&all.at[i - 1], &all.at[i]) && all.at[i - 1].digest != all.at[i].digest)
      grouping->uses[all.at[i].name].is_single = true;
  free(all.at);
}

// A redundant module registers kernels whose code is in another of the same file. And which of a
// shared library's fatbins is whose is known only from their order.
static bool keeps_together(const Input *input) {
  return input->cuda->has_merged || input->kind == INPUT_SHARED;
}

size_t *groups_find(const Plan *plan) {
  Modules modules = plan->modules;
  FOR_EACH (module, modules)
    module_symbols(module);
  Grouping grouping = {modules, XNEWVEC(size_t, modules.count), XCNEWVEC(Use, name_count())};
  FOR_EACH (module, modules)
    read_device_uses(&grouping, module);
  read_all_host_uses(grouping.uses, plan);
  compare_bodies(&grouping);

  size_t first_with_pointers = 0, first_of_clangs = 0;
  for (size_t i = 0; i < modules.count; i++) {
    Module *module = modules.at[i];
    grouping.leaders[i] = i;
    if (module->ties.uses_pointers || family_of_input(module->input) ||
        module_id_is_runtime(module->id))
      join(&grouping, &first_with_pointers, i);
    if (module->is_clangs)
      join(&grouping, &first_of_clangs, i);
    if (i && modules.at[i - 1]->input == module->input && keeps_together(module->input))
      join(&grouping, &(size_t){i}, i);
    FOR_EACH (symbol, module->symbols) {
      Use *use = &grouping.uses[symbol->name];
      if (use->is_defined && (use->is_single || symbol->flags & SYMBOL_USED))
        join(&grouping, &use->first, i);
    }
  }
  for (size_t i = 0; i < modules.count; i++)
    grouping.leaders[i] = find_root(&grouping, i);
  free(grouping.uses);
  return grouping.leaders;
}

// nvcc -dlink takes every module of an archive, and its object has the final link take them too.
// cudald may leave one out only where that cannot be noticed. So a member is taken as a spare if:
//
// - it has constructors, which a program may count on, as for tests that register themselves; or
// - it has something for host code to use, and the line does not show all of the program's.
//
// If the link fails with its spares, as nvcc's would, it is made again without them.
#include "repair/device/spares.h"

#include "input/host_code.h"
#include "plan/query.h"
#include "repair/device/offers.h"

// The compiler adds these to a final link by itself.
static NameSet standard_names(const Plan *plan) {
  NameSet names = {0};
  FOR_EACH (file, STRINGS(":libc.so.6", ":libm.so.6", ":libstdc++.so.6")) {
    Input *library = sources_find_library(&plan->resolution->sources, file, false);
    if (library)
      FOR_EACH (symbol, input_load(library)->symbols)
        name_set_add(&names, symbol->name);
  }
  return names;
}

static bool is_implied(const NameSet *standard, Name name) {
  const char *text = name_text(name);
  return name_set_has(standard, name) || family_of_symbol(text) ||
         text_matches(text, "_[!Z]* atexit");
}

// Whether the line has main, and everything of the user's that it calls.
static bool shows_whole_program(const Plan *plan) {
  if (!plan_has_main(plan) || plan->resolution->sources.has_unread)
    return false;
  NameSet standard = standard_names(plan);
  return ALL(name, plan->resolution->undefined, is_implied(&standard, name));
}

// The rest is what nvcc adds to every module.
static bool has_host_interface(const Module *module) {
  Names stubs = host_device_stubs(module->input);
  return ANY(
      symbol, module->input->symbols,
      symbol_is_defined(symbol) && !vec_contains(stubs, symbol->name) &&
          !text_matches(name_text(symbol->name), WRAPPER_PREFIX "* hostRef*Linkage DW.ref.*"));
}

static bool is_overridden(const Plan *plan, const Symbol *symbol) {
  Binding binding = resolution_binding(plan->resolution, symbol->name);
  return symbol_is_strong(symbol) && !(symbol->flags & SYMBOL_COMMON) && binding.definer &&
         binding.definer->kind == INPUT_OBJECT && !binding.is_weak && !binding.is_common;
}

// A member that defines a name for the second time can be in no program. One whose registrar is in
// an archive has its device link there.
static bool could_join(const Plan *plan, const Module *module) {
  return !ANY(symbol, module->input->symbols, is_overridden(plan, symbol)) &&
         !resolution_definer(plan->resolution, module->registrar);
}

bool spares_take(Plan *plan) {
  Modules offered = FILTER(each, modules_in_libraries(plan), could_join(plan, each));
  if (!offered.count)
    return false;
  bool is_whole = shows_whole_program(plan);
  size_t needed = plan->resolution->objects.count;
  Strings wrappers = strings_from(plan->line.undefined, 0);
  FOR_EACH (module, offered) {
    bool may_be_missed =
        host_has_own_constructors(module->input) || (!is_whole && has_host_interface(module));
    if (!may_be_missed || !could_join(plan, module))
      continue;
    resolution_pull(plan->resolution, module->input);
    vec_push(&wrappers, name_text(module->wrapper));
  }
  plan->line.undefined = wrappers;
  for (size_t i = needed; i < plan->resolution->objects.count; i++)
    vec_push(&plan->spares, plan->resolution->objects.at[i]);
  return plan->spares.count;
}

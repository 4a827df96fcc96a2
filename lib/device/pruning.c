// nvlink can drop the kernels that no module's host code names, which makes the link much faster.
// That is safe only if nothing else could name one.
#include "device/choice.h"
#include "input/host_code.h"

// These give a program the driver's handle on its own GPU code, in which it can then look for any
// kernel or variable by name. It may also ask the driver for them by their own names.
static const char *const handle_getters[] = {"cuFuncGetModule", "cuKernelGetLibrary"};

static bool looks_up_names(const Input *input) {
  if (family_of_input(input))
    return false;
  bool asks_driver = ANY(symbol, input->symbols,
                         !symbol_is_defined(symbol) &&
                             text_matches(name_text(symbol->name),
                                          "cudaGetDriverEntryPoint* cuGetProcAddress* dlsym"));
  return FIND_ROW(
      getter, handle_getters,
      symbols_find(input->symbols, name_of(*getter)) ||
          (asks_driver && input->kind == INPUT_OBJECT && host_has_string(input, *getter)));
}

const Input *pruning_seeker(const Plan *plan) {
  const Input *seeker = FIND(each, plan->resolution->objects, looks_up_names(each));
  return seeker ? seeker : FIND(each, plan->resolution->shared, looks_up_names(each));
}

static void add_lookups(const Plan *plan, Input *referrer, EntityUses *uses) {
  FOR_EACH (object, looks_up_names(referrer) ? plan->resolution->objects : (Inputs){0})
    FOR_EACH (module, object == referrer ? (Modules){0} : cuda_modules(object))
      FOR_EACH (symbol, module_symbols(module))
        if (symbol->flags & SYMBOL_KERNEL && symbol_is_defined(symbol) &&
            !input_symbol(referrer, symbol->name) &&
            host_has_string(referrer, name_text(symbol->name)))
          vec_push(uses, (EntityUse){symbol->name, referrer, object});
}

static void add_uses(const Plan *plan, Input *referrer, EntityUses *uses) {
  FOR_EACH (symbol, referrer->symbols) {
    Input *definer = resolution_binding(plan->resolution, symbol->name).definer;
    if (!symbol_is_defined(symbol) && cuda_modules(definer).count &&
        !text_starts(name_text(symbol->name), WRAPPER_PREFIX) &&
        cuda_has_entity(definer, symbol->name))
      vec_push(uses, (EntityUse){symbol->name, referrer, definer});
  }
}

EntityUses entity_uses(const Plan *plan) {
  EntityUses uses = {0};
  Input *line = input_make("the command line");
  FOR_EACH (name, plan->line.undefined)
    vec_push(&line->symbols, (Symbol){name_of(name), 0});
  FOR_EACH (name, plan->line.wrapped)
    vec_push(&line->symbols, (Symbol){name_of(name), 0});
  add_uses(plan, line, &uses);
  FOR_EACH (object, plan->resolution->objects) {
    add_uses(plan, object, &uses);
    add_lookups(plan, object, &uses);
  }
  FOR_EACH (shared, plan->resolution->shared)
    add_uses(plan, shared, &uses);
  return uses;
}

static const char *find_export(Input *object) {
  FOR_EACH (symbol, object->symbols)
    if (symbol_is_defined(symbol) && !(symbol->flags & SYMBOL_HIDDEN) &&
        cuda_has_entity(object, symbol->name))
      return format("the output exports %s", text_demangle(name_text(symbol->name)));
  return NULL;
}

const char *pruning_obstacle(const Plan *plan) {
  if (plan->resolution->sources.has_unread || plan->resolution->sources.has_missing)
    return "an input could not be read";
  if (plan->facts->corrections.wanted.count)
    return "the linker takes inputs that cudald did not foresee";
  FOR_EACH (module, plan->modules) {
    Input *object = module->input;
    if (module_id_is_runtime(module->id))
      continue;
    if (object->kind == INPUT_SHARED)
      return format("any library could launch the kernels of %s", object->name);
    if (!object->cuda->lists_references || object->cuda->modules.count > 1)
      return format("%s does not list the kernels that it uses", object->name);
    const char *export =
        plan->line.is_shared || plan->line.exports_all ? find_export(object) : NULL;
    if (export)
      return export;
  }
  const Input *seeker = pruning_seeker(plan);
  if (seeker)
    return format("%s can look kernels up by name", seeker->name);
  NameMap linked = modules_by_wrapper(plan->modules);
  // nvcc does not list a kernel that the source has declared as a plain function.
  FOR_EACH (use, entity_uses(plan)) {
    Modules own = cuda_modules(use->referrer);
    if (!own.count || !name_map_get(&linked, own.at[0]->wrapper) ||
        !host_lists_reference(use->referrer, use->name))
      return format("%s refers to %s", use->referrer->name, text_demangle(name_text(use->name)));
  }
  return NULL;
}

// Three questions, each answered "it might" unless there is proof:
//
// - Could anything name a kernel or variable that is not in its module's list? Then nvlink may not
//   prune.
// - Could anything tell several images from one? Then the link may not be split.
// - Which inline and template variables does host code use? Those may not be copied by a split.
#include "plan/host_uses.h"

#include "input/host_code.h"
#include "input/registered.h"
#include "plan/query.h"

// These give a program the driver's handle on its own GPU code, in which it can then look for any
// kernel or variable by name. Each needs the driver's handle on one kernel.
static const char *const image_getters[] = {"cuFuncGetModule", "cuKernelGetLibrary"};
static const char kernel_getters[] = "cudaGetFuncBySymbol cudaGetKernel";
// These find any function of the driver, by a name that may come from another file.
static const char function_finders[] = "cudaGetDriverEntryPoint* cuGetProcAddress* dlsym dlvsym";

static bool calls_any(const Input *input, const char *patterns) {
  return ANY(symbol, input->symbols,
             !symbol_is_defined(symbol) && text_matches(name_text(symbol->name), patterns));
}

static Inputs users_inputs(const Plan *plan) {
  Inputs inputs = FILTER(each, plan->resolution->objects, !family_of_input(each));
  vec_append(&inputs, FILTER(each, plan->resolution->shared, !family_of_input(each)));
  return inputs;
}

static bool can_find_functions(const Plan *plan, Inputs inputs) {
  return plan->line.is_shared ||
         ANY(each, inputs,
             each->kind == INPUT_SHARED ? library_is_users(each)
                                        : calls_any(each, function_finders));
}

// A function's name need not stand among the constants: the compiler may build a short string from
// instructions, and under LTO it has none yet. So it is enough to take the handle on a kernel.
static bool may_ask_for_getter(const Input *input) {
  bool may_have_name = input->kind == INPUT_OBJECT ||
                       (library_is_users(input) && calls_any(input, function_finders));
  return calls_any(input, kernel_getters) ||
         (may_have_name && FIND_ROW(getter, image_getters, host_has_string(input, *getter)));
}

// The inputs that may find kernels and variables by their names at run time.
static Inputs find_seekers(const Plan *plan) {
  if (plan->memo->seekers)
    return *plan->memo->seekers;
  Inputs inputs = users_inputs(plan);
  bool can_find = can_find_functions(plan, inputs);
  Inputs seekers =
      FILTER(each, inputs,
             FIND_ROW(getter, image_getters, symbols_find(each->symbols, name_find(*getter))) ||
                 (can_find && may_ask_for_getter(each)));
  free(inputs.at);
  plan->memo->seekers = XDUP(Inputs, &seekers);
  return seekers;
}

static void add_lookups(const Plan *plan, Input *seeker, EntityUses *uses) {
  FOR_EACH (object, FILTER(each, plan->resolution->objects, each != seeker))
    FOR_EACH (module, cuda_modules(object))
      FOR_EACH (symbol, module_symbols(module))
        if (symbol->flags & SYMBOL_KERNEL && symbol_is_defined(symbol) &&
            !input_symbol(seeker, symbol->name) && host_has_string(seeker, name_text(symbol->name)))
          vec_push(uses, (EntityUse){symbol->name, seeker, object});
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

// An input that needs the names which -u and --wrap ask for.
static Input *line_as_input(const Plan *plan) {
  Input *line = input_make("the command line");
  FOR_EACH (name, plan->line.undefined)
    vec_push(&line->symbols, (Symbol){name_of(name), 0});
  FOR_EACH (name, plan->line.wrapped)
    vec_push(&line->symbols, (Symbol){name_of(name), 0});
  return line;
}

static Inputs all_referrers(const Plan *plan) {
  Inputs inputs = {0};
  vec_push(&inputs, line_as_input(plan));
  vec_append(&inputs, plan->resolution->objects);
  vec_append(&inputs, plan->resolution->shared);
  return inputs;
}

EntityUses entity_uses(const Plan *plan) {
  EntityUses uses = {0};
  FOR_EACH (referrer, all_referrers(plan))
    add_uses(plan, referrer, &uses);
  FOR_EACH (seeker, find_seekers(plan))
    if (seeker->kind == INPUT_OBJECT)
      add_lookups(plan, seeker, &uses);
  return uses;
}

bool host_symbol_is_entity(Input *object, Name name) {
  return names_include(host_registered(object), name) || cuda_has_entity(object, name);
}

static const char *find_export(Input *object) {
  FOR_EACH (symbol, object->symbols)
    if (symbol_is_defined(symbol) && !(symbol->flags & SYMBOL_HIDDEN) &&
        host_symbol_is_entity(object, symbol->name))
      return format("the output exports %s", text_demangle(name_text(symbol->name)));
  return NULL;
}

static bool is_linked(const NameMap *linked, const Input *input) {
  return cuda_modules(input).count && name_map_get(linked, input->cuda->modules.at[0]->wrapper);
}

// nvlink reads the lists of its own modules only, and nvcc does not list a kernel that the source
// has declared as a plain function.
static bool nvlink_knows(const NameMap *linked, const Input *referrer, Name name) {
  return is_linked(linked, referrer) && host_lists_reference(referrer, name);
}

static const char *describe_use(const Input *referrer, Name name) {
  return format("%s refers to %s", referrer->name, text_demangle(name_text(name)));
}

// To define a name is a use too. The host function that launches a template kernel is weak, so one
// copy of it serves every object that has its own, and leads to any image that registers it.
static const char *find_unknown_use(const Plan *plan) {
  NameMap linked = modules_by_wrapper(plan->device.modules);
  NameSet registered = {0};
  FOR_EACH (use, entity_uses(plan))
    if (!nvlink_knows(&linked, use->referrer, use->name))
      return describe_use(use->referrer, use->name);
  FOR_EACH (module, plan->device.modules)
    FOR_EACH (name, host_registered(module->input))
      name_set_add(&registered, name);
  FOR_EACH (referrer, all_referrers(plan))
    FOR_EACH (symbol, referrer->symbols)
      if (name_set_has(&registered, symbol->name) &&
          !(symbol_is_defined(symbol) ? is_linked(&linked, referrer)
                                      : nvlink_knows(&linked, referrer, symbol->name)))
        return describe_use(referrer, symbol->name);
  return NULL;
}

// nvcc's own device link prunes only if it is given nothing but modules. A build that passes it a
// host object may count on that, for launches from code that neither of us gets to see.
static const char *find_why_nvcc_keeps_all(const Plan *plan) {
  FOR_EACH (source, plan->resolution->sources.list) {
    Input *input = source->input;
    if (!input || source->item == plan->registration || input->kind == INPUT_SHARED ||
        family_of_input(input) == family_device_runtime)
      continue;
    if (family_of_input(input))
      return format("nvcc keeps them beside %s", input->name);
    FOR_EACH (part, input_parts(input))
      if (!ANY(module, cuda_modules(part), module->lists_its_uses))
        return format("nvcc keeps them beside %s", part->name);
  }
  return NULL;
}

static const char *find_why_incomplete(const Plan *plan) {
  if (plan->facts->goal == GOAL_RELOCATABLE)
    return "whatever the output is linked with could launch them";
  const char *nvccs = plan->facts->goal == GOAL_DEVICE_LINK ? find_why_nvcc_keeps_all(plan) : NULL;
  if (nvccs)
    return nvccs;
  if (plan->resolution->sources.has_unread || plan->resolution->sources.has_missing)
    return "an input could not be read";
  if (plan->facts->corrections.wanted.count)
    return "the linker takes inputs that cudald did not foresee";
  if (plan->facts->exported_entity)
    return format("the output exports %s", text_demangle(plan->facts->exported_entity));
  FOR_EACH (module, plan->device.modules) {
    Input *object = module->input;
    if (module->is_runtime)
      continue;
    if (object->kind == INPUT_SHARED)
      return format("any library could launch the kernels of %s", object->name);
    if (!module->lists_its_uses)
      return format("%s does not list the kernels that it uses", object->name);
    const char *export = plan_exports_names(plan) ? find_export(object) : NULL;
    if (export)
      return export;
  }
  Inputs seekers = find_seekers(plan);
  if (seekers.count)
    return format("%s can look kernels up by name", seekers.at[0]->name);
  return find_unknown_use(plan);
}

static const char *find_why_one_image(const Plan *plan) {
  if (plan->resolution->sources.has_unread || plan->facts->corrections.wanted.count)
    return "not all of the inputs are known";
  Inputs seekers = find_seekers(plan);
  if (seekers.count)
    return format("%s can look kernels up by name", seekers.at[0]->name);
  // Of a kernel with copies in several images, that may be another copy than the runtime takes.
  const Input *taker = FIND(each, users_inputs(plan), calls_any(each, kernel_getters));
  return taker ? format("%s asks for the driver's handle on a kernel", taker->name) : NULL;
}

typedef struct {
  NameSet all;  // the weak variables of the modules, and the host symbols that stand for them
  NameSet used; // those of them that host code uses
} WeakVariables;

static void add_weak_variables(NameSet *set, Symbols symbols) {
  FOR_EACH (symbol, symbols)
    if (symbol_is_defined(symbol) && symbol->flags & SYMBOL_WEAK &&
        !(symbol->flags & (SYMBOL_FUNCTION | SYMBOL_SHARED)))
      name_set_add(set, symbol->name);
}

// A module's own object names each of its variables, if only to register it. Any other input that
// names one is taken to use it, and so is whoever loads an output that exports it. Code that
// only a later link brings in may write to any.
static void note_variable_uses(WeakVariables *variables, const Plan *plan, const Input *input,
                               bool is_module) {
  Names doubtful = {0};
  FOR_EACH (symbol, input->symbols) {
    if (!name_set_has(&variables->all, symbol->name) ||
        name_set_has(&variables->used, symbol->name))
      continue;
    bool is_exported = plan_exports_names(plan) && !(symbol->flags & SYMBOL_HIDDEN);
    if (!is_module || input->is_lto || is_exported ||
        (plan->facts->goal != GOAL_FINAL && host_is_writable(input, symbol->name)))
      name_set_add(&variables->used, symbol->name);
    else
      names_insert(&doubtful, symbol->name);
  }
  if (doubtful.count)
    FOR_EACH (name, host_uses_beyond_registration(input, doubtful))
      name_set_add(&variables->used, name);
  free(doubtful.at);
}

// The weak variables that a module's object registers under host symbols of other names. Which
// symbol is for which variable is not known, so a use of any counts for all.
typedef struct {
  Names variables, host_symbols;
} Renamed;

static Renamed find_renamed(const NameSet *weak_variables, Module *module) {
  Input *object = module->input;
  Names registered = host_registered(object), others = {0};
  FOR_EACH (symbol, module_code_symbols(module))
    if (name_set_has(weak_variables, symbol->name) && !names_include(registered, symbol->name))
      names_insert(&others, symbol->name);
  bool can_be_read = module->is_in_output && !object->is_lto;
  if (!can_be_read)
    return (Renamed){.variables = others};
  Renamed renamed = {.variables = FILTER(name, others, host_has_string(object, name_text(name)))};
  free(others.at);
  if (renamed.variables.count)
    renamed.host_symbols = FILTER(name, registered,
                                  !module_code_has(module, name) &&
                                      !(input_symbol(object, name)->flags & SYMBOL_FUNCTION));
  return renamed;
}

static bool has_only_linked_modules(const NameMap *linked, const Input *object) {
  return cuda_modules(object).count && !object->cuda->programs.count &&
         ALL(module, object->cuda->modules, name_map_get(linked, module->wrapper));
}

static NameSet find_used_variables(const Plan *plan) {
  Modules modules = plan->device.modules;
  modules_read(modules, plan->settings->jobs);
  modules_read_ptx(modules, plan->settings->jobs);
  WeakVariables variables = {0};
  FOR_EACH (module, modules) {
    add_weak_variables(&variables.all, module_code_symbols(module));
    add_weak_variables(&variables.all, module->ptx_symbols);
  }
  typedef VEC(Renamed) RenamedList;
  RenamedList list = MAP(RenamedList, module, modules, find_renamed(&variables.all, module));
  FOR_EACH (renamed, list)
    FOR_EACH (name, renamed->host_symbols)
      name_set_add(&variables.all, name);

  NameMap linked = modules_by_wrapper(modules);
  FOR_EACH (shared, plan->resolution->shared)
    note_variable_uses(&variables, plan, shared, false);
  FOR_EACH (object, plan->resolution->objects)
    note_variable_uses(&variables, plan, object, has_only_linked_modules(&linked, object));

  // Where a host symbol cannot be seen, as in a shared library, it may have any use.
  FOR_EACH (renamed, list)
    if (renamed->host_symbols.count < renamed->variables.count ||
        ANY(name, renamed->host_symbols, name_set_has(&variables.used, name)))
      FOR_EACH (name, renamed->variables)
        name_set_add(&variables.used, name);
  free(linked.at);
  free(list.at);
  free(variables.all.at);
  return variables.used;
}

HostUses host_uses_find(const Plan *plan, bool may_split) {
  HostUses uses = {.why_incomplete = find_why_incomplete(plan)};
  FOR_EACH (module, plan->device.modules)
    vec_append(&uses.listed, host_references(module->input));
  if (may_split)
    uses.why_one_image = find_why_one_image(plan);
  if (may_split && !uses.why_one_image)
    uses.weak_variables = find_used_variables(plan);
  return uses;
}

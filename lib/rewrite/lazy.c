// An object of hidden stubs defines the functions that the link takes from a library. The library
// stays on the line, but only as needed, which it then is not.
#include "rewrite/rewrites.h"

static const Statuses *statuses_if_lazy(const Plan *plan, const Input *shared) {
  return plan_opens_lazily(plan, shared) ? statuses_of(library_name_of_file(shared->path)) : NULL;
}

static Message *refuse(Plan *plan, const Input *shared) {
  return plan_refuse(plan, "%s cannot open %s lazily", plan->line.output, input_soname(shared));
}

// cuBLAS keeps its first interface, in which a function returns its result, beside NAME_v2.
static bool returns_status(Input *shared, const Statuses *statuses, const char *name) {
  return !text_matches(name, statuses->without_status) &&
         !(text_matches(name, "cublas[SDCZI][a-z]*") &&
           !text_matches(name, "cublasSet* cublasCreate* cublasDestroy*") &&
           input_defines(shared, name_of(format("%s_v2", name))));
}

static void check_function(Plan *plan, Input *shared, const LazyLibrary *library, const Input *user,
                           const char *name) {
  const char *fault = NULL;
  if (!(input_symbol(shared, name_of(name))->flags & SYMBOL_FUNCTION))
    fault = "is a variable, which must be there from the start";
  else if (!family_of_symbol(name) || !returns_status(shared, library->statuses, name))
    fault = "returns no status, so it could not say that the library is missing";
  if (!fault)
    return;
  Message *message = refuse(plan, shared);
  message_line(message, "%s uses %s, which %s", user->name, name, fault);
  message_line(message,
               "fix: do without it or get it with dlsym, or take %s out of the lazy setting",
               library->statuses->library);
}

static LazyLibrary describe(Plan *plan, Input *shared, const Statuses *statuses) {
  LazyLibrary library = {input_soname(shared), .statuses = statuses};
  NameSet seen = {0};
  FOR_EACH (object, plan->resolution->objects)
    FOR_EACH (symbol, object->symbols) {
      if (symbol_is_defined(symbol) || name_set_has(&seen, symbol->name) ||
          resolution_binding(plan->resolution, symbol->name).definer != shared)
        continue;
      name_set_add(&seen, symbol->name);
      vec_push(&library.functions, symbol->name);
      check_function(plan, shared, &library, object, name_text(symbol->name));
    }
  free(seen.at);
  return library;
}

static void check_other_users(Plan *plan, const Input *shared) {
  Inputs loaded = FILTER(each, plan->resolution->shared, !statuses_if_lazy(plan, each));
  const Input *other =
      FIND(each, loaded,
           strings_contain(input_load_dynamic(each)->dynamic.needed, input_soname(shared)));
  if (!other)
    return;
  Message *message = refuse(plan, shared);
  message_line(message, "%s would load it at the start all the same", other->name);
  const char *name = library_name_of_file(input_soname(other));
  message_line(message, "fix: %s",
               family_of_input(other) && statuses_of(name)
                   ? format("add %s to the lazy setting", name)
                   : format("link %s with the lazy setting too", other->name));
}

static void make_optional(Plan *plan) {
  FOR_EACH (source, plan->resolution->sources.list)
    if (source->input && statuses_if_lazy(plan, source->input))
      source->item->state.as_needed = true;
}

void rewrite_lazy(Plan *plan) {
  FOR_EACH (shared, plan->resolution->shared) {
    const Statuses *statuses = statuses_if_lazy(plan, shared);
    if (!statuses)
      continue;
    vec_push(&plan->lazy, describe(plan, shared, statuses));
    check_other_users(plan, shared);
  }
  if (!plan->lazy.count || messages_have_error(plan->messages))
    return;
  make_optional(plan);
  Input *stubs = input_make("the lazy stubs");
  FOR_EACH (library, plan->lazy)
    FOR_EACH (name, library->functions)
      vec_push(&stubs->symbols, (Symbol){name, SYMBOL_DEFINED});
  plan->lazy_stubs = plan_add_first(plan, stubs->name, stubs);
  // dlopen is there before glibc 2.34.
  plan_add_last(plan, XDUP(Item, (&(Item){ITEM_LIBRARY, .name = "dl", .state.as_needed = true})));
  plan_resolve(plan);
}

// A shared library holds modules that the program's device link cannot serve.
#include "check/checks.h"
#include "input/host_code.h"
#include "toolkit/installed.h"

// Another library's registrar is for its own copy of the module.
static const Input *find_rival(const Plan *plan, const char *id) {
  return FIND(other, plan->resolution->shared,
              other->cuda && input_defines(other, registrar_of(id)) &&
                  input_defines(other, wrapper_of(id)));
}

// Returns why nothing will register the module of this name, or NULL.
static const char *find_obstacle(const Plan *plan, const NameMap *taken, const Symbol *symbol) {
  const char *id = text_after(name_text(symbol->name), REGISTER_PREFIX);
  if (!id || !symbol_is_needed(symbol) || name_map_get(taken, wrapper_of(id)))
    return NULL;
  const Input *definer = resolution_binding(plan->resolution, symbol->name).definer;
  const Input *rival = find_rival(plan, id);
  if (definer && definer->path && definer != rival)
    return NULL;
  if (rival)
    return format("%s has device-linked a copy of one, and takes its calls", rival->name);
  return definer || plan_lacks(plan, symbol->name) ? "cudald cannot find their GPU code in it"
                                                   : NULL;
}

static void check_registration(const Plan *plan, const NameMap *taken, const Input *shared,
                               Messages *messages) {
  const char *obstacle = NULL;
  if (!ANY(symbol, shared->symbols, (obstacle = find_obstacle(plan, taken, symbol))))
    return;
  Message *message = message_add(messages, ERROR, "%s was never device-linked", shared->name);
  message_line(message, "the program's device link cannot take in its modules: %s", obstacle);
  message_line(message, "fix: link it again with cudald -shared, or make it a static library");
}

// The static runtime opens the driver by this name.
static bool registers_with_own_runtime(Module *module) {
  return ANY(symbol, module_symbols(module),
             symbol_is_defined(symbol) &&
                 (module_is_opaque(module) || symbol->flags & SYMBOL_KERNEL ||
                  !(symbol->flags & SYMBOL_FUNCTION))) &&
         !runtime_registers_for(module->input) && host_has_string(module->input, DRIVER_LIBRARY);
}

static void check_runtimes(const Plan *plan, Messages *messages) {
  static const char reason[] =
      "a program's device link serves a library only if both use the shared runtime";
  Strings apart = {0};
  FOR_EACH (module, plan->device.library_modules)
    if (!strings_contain(apart, module->input->name) && registers_with_own_runtime(module))
      vec_push(&apart, module->input->name);
  FOR_EACH (name, apart) {
    Message *message = message_add(
        messages, ERROR, "%s was never device-linked, and has a CUDA runtime of its own", name);
    message_line(message, reason);
    message_line(
        message,
        "its link had libcudart_static.a. In CMake that is the default of CUDA_RUNTIME_LIBRARY, "
        "and FindCUDA and BLT name it by its path whatever that is set to");
    message_line(
        message,
        "fix: link it again with -lcudart and without that (in CMake, CUDA_RUNTIME_LIBRARY Shared "
        "and -DCUDA_USE_STATIC_CUDA_RUNTIME=OFF), or device-link it with cudald -shared");
  }
  const Input *user = runtime_is_static(plan) ? runtime_image_user(plan) : NULL;
  if (!user)
    return;
  Message *message =
      message_add(messages, ERROR, "%s was never device-linked, and %s has the static CUDA runtime",
                  user->name, plan->line.output);
  message_line(message, reason);
  message_line(message, "fix: link the program with -lcudart or --cudald-runtime=shared");
}

void check_open_libraries(const Plan *plan, Messages *messages) {
  if (!plan_makes_program(plan) || !plan->settings->device_link)
    return;
  NameMap taken = modules_by_wrapper(plan->device.library_modules);
  FOR_EACH (shared, plan->resolution->shared)
    check_registration(plan, &taken, shared, messages);
  check_runtimes(plan, messages);
  free(taken.at);
}

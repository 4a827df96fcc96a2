// Inputs whose kernels could not run, whatever the real linker makes of them.
#include "plan/steps.h"

Message *diagnose_damage(Severity severity, const Input *input, const char *damage) {
  Message *message = message_add(NULL, severity, "cannot read %s: %s", input->name, damage);
  message_line(message, "fix: build it again");
  return message;
}

// A fatbin that cudald cannot read stops only a device link that would have to take it.
static void report_damaged_fatbins(Plan *plan) {
  FOR_EACH (module, plan->modules) {
    if (module->fatbin.damage) {
      vec_push(&plan->messages, diagnose_damage(ERROR, module->input, module->fatbin.damage));
      return;
    }
  }
  FOR_EACH (object, plan->resolution->objects) {
    if (object->cuda && object->cuda->damage) {
      vec_push(&plan->messages, diagnose_damage(WARNING, object, object->cuda->damage));
      return;
    }
  }
}

static void refuse_shared_ids(Plan *plan) {
  NameMap seen = {0};
  FOR_EACH (object, plan->resolution->objects) {
    if (!object->cuda)
      continue;
    FOR_EACH (module, object->cuda->modules) {
      const Module *other = name_map_get(&seen, module->wrapper);
      name_map_set(&seen, module->wrapper, module);
      if (!other)
        continue;
      Message *message = plan_refuse(
          plan, format("%s and %s have the same module id", other->input->name, object->name));
      message_line(message, "nvcc makes the id, %s, from the source's path and first external name",
                   other->id);
      message_line(message, "fix: link only one of them, or compile each from a file of its own");
      return;
    }
  }
}

// clang's own device link adds an object that walks the table of kernels.
static bool has_clangs_link(const Plan *plan) {
  return resolution_binding(plan->resolution, name_of("__start_llvm_offload_entries")).referrer ||
         resolution_binding(plan->resolution, name_of("__start_cuda_offloading_entries")).referrer;
}

static void refuse_offload_objects(Plan *plan) {
  Strings files = {0};
  FOR_EACH (object, plan->resolution->objects)
    if (object->cuda && object->cuda->awaits_clang)
      vec_push(&files, object->name);
  if (!files.count || has_clangs_link(plan))
    return;
  Message *message = plan_refuse(
      plan, format("only clang can device-link the GPU code in %s", strings_summary(files)));
  message_line(message, "clang's new offload driver put it in .llvm.offloading");
  message_line(message, "fix: link with cudald clang++ --offload-link, or compile with "
                        "-fgpu-rdc --no-offload-new-driver");
}

// A module whose fatbin is inside gcc's IR shows only its call for registration.
static void refuse_hidden_modules(Plan *plan) {
  Strings files = {0};
  bool is_lto = false;
  FOR_EACH (name, plan->resolution->undefined) {
    const Input *referrer = resolution_binding(plan->resolution, name).referrer;
    if (referrer->kind == INPUT_OBJECT && text_starts(name_text(name), REGISTER_PREFIX) &&
        plan_lacks(plan, name)) {
      vec_push(&files, referrer->name);
      is_lto |= referrer->is_lto;
    }
  }
  if (!files.count)
    return;
  Message *message = plan_refuse(
      plan, format("the device link cannot read the GPU code of %s", strings_summary(files)));
  message_line(message, is_lto ? "host LTO keeps the fatbin (fatbinData) inside the compiler's IR"
                               : "the " MODULE_SECTION " section or its wrapper is missing");
  message_line(message, is_lto ? "fix: compile the .cu files with -Xcompiler -fno-lto"
                               : "fix: build it again");
}

static bool is_left_unregistered(const Plan *plan, const Symbol *symbol) {
  const char *id = text_after(name_text(symbol->name), REGISTER_PREFIX);
  if (!id || !symbol_is_needed(symbol))
    return false;
  // cudald's own registration is hidden, and another library's is for its own copy.
  const Input *definer = resolution_binding(plan->resolution, symbol->name).definer;
  if (!definer)
    return plan_lacks(plan, symbol->name);
  return !definer->path ||
         (definer->kind == INPUT_SHARED && symbols_define(definer->symbols, wrapper_of(id)));
}

static void refuse_open_libraries(Plan *plan) {
  FOR_EACH (shared, plan->resolution->shared) {
    size_t count = 0;
    FOR_EACH (symbol, shared->symbols)
      count += is_left_unregistered(plan, symbol);
    if (!count || plan->line.is_shared)
      continue;
    Message *message = plan_refuse(plan, format("%s was never device-linked", shared->name));
    message_line(message,
                 "it holds %s compiled with -dc, and no device link reads a shared library",
                 text_count(count, "module"));
    message_line(message, "fix: link it again with cudald -shared, or make it a static library");
  }
}

void diagnose_inputs(Plan *plan) {
  report_damaged_fatbins(plan);
  refuse_shared_ids(plan);
  if (!plan->settings->device_link)
    return;
  refuse_offload_objects(plan);
  refuse_hidden_modules(plan);
  refuse_open_libraries(plan);
}

// The architectures of the device link. nvlink skips a module that has no code for a target, so a
// target is taken only if every module can supply it.
#include "device/choice.h"
#include "plan/edit.h"

enum { LONGEST_TABLE = 12 };

// libcudadevrt lacks some architectures, which matters only if device code calls it.
static const Module *first_without(const Plan *plan, Arch target) {
  return FIND(module, plan->modules,
              !module_supplies(module, target) &&
                  (plan->calls_device_runtime || !module->is_runtime));
}

static bool is_possible(const Plan *plan, Arch target) {
  return target.number >= toolkit_oldest_arch(plan_toolkit(plan)).number &&
         !first_without(plan, target);
}

// NVIDIA's own modules are built for everything, so they have a say only where they are alone.
static Archs built_for(const Plan *plan, bool as_ptx) {
  bool has_own = ANY(module, plan->modules, !family_of_input(module->input));
  Archs archs = {0};
  FOR_EACH (module, plan->modules) {
    if (module->is_redundant || (has_own && family_of_input(module->input)))
      continue;
    FOR_EACH (code, module->fatbin.codes)
      if ((code->kind == CODE_PTX) == as_ptx)
        archs_add(&archs, code->arch);
    FOR_EACH (arch, module->fatbin.codes.count ? (Archs){0} : module->fatbin.unknown_archs)
      archs_add(&archs, *arch);
  }
  return archs;
}

// Objects that have the same forms share a row.
static void add_table(Message *message, Modules modules) {
  Strings forms = {0}, files = {0};
  FOR_EACH (module, modules)
    if (forms.count < LONGEST_TABLE)
      strings_add_once(&forms, fatbin_forms(&module->fatbin));
  int width = 0;
  FOR_EACH (form, forms) {
    Strings names = MAP_IF(Strings, module, modules,
                           text_equal(fatbin_forms(&module->fatbin), form), module->input->name);
    vec_push(&files, strings_summary(names));
    width = (int)strlen(vec_last(files)) > width ? (int)strlen(vec_last(files)) : width;
  }
  for (size_t i = 0; i < files.count; i++)
    message_line(message, "%-*s  has %s", width, files.at[i], forms.at[i]);
}

static void refuse(Plan *plan, const char *title, const char *fix) {
  Message *message = plan_refuse(plan, "%s", title);
  add_table(message, plan->modules);
  Toolkit *toolkit = plan_toolkit(plan);
  message_line(message, "CUDA %s links for %s and later", release_name(toolkit_release(toolkit)),
               arch_name(toolkit_oldest_arch(toolkit)));
  message_line(message, "fix: %s", fix);
}

static bool lacks_only_device_runtime(const Plan *plan, Arch target) {
  return first_without(plan, target) &&
         ALL(module, plan->modules, module_supplies(module, target) || module->is_runtime);
}

// Says who launches kernels from a kernel, and returns the advice.
static const char *explain_nested_launches(const Plan *plan, Message *message, Arch target) {
  Module *runtime = FIND(each, plan->modules, each->is_runtime);
  Strings callers = MAP_IF(
      Strings, module, plan->modules,
      ANY(symbol, module_symbols(module),
          symbol_is_needed(symbol) && symbols_define(module_symbols(runtime), symbol->name)) &&
          module != runtime,
      module->input->name);
  const char *name = arch_name(target);
  message_line(message, "dynamic parallelism is used in %s, and libcudadevrt has none for %s",
               callers.count ? strings_summary(callers) : "the device code", name);
  return format("do not build for %s, or launch those kernels from the host", name);
}

static void refuse_nested_launches(Plan *plan, Arch target) {
  Message *message = plan_refuse(plan, "kernels cannot launch kernels on %s", arch_name(target));
  message_line(message, "fix: %s", explain_nested_launches(plan, message, target));
}

static void warn_of_dropped(Plan *plan, Arch target) {
  const Module *module = first_without(plan, target);
  const char *name = arch_name(target);
  Message *message = plan_warn(plan, WARN_DROPPED_TARGET, "dropped the target %s", name);
  const char *advice = format("compile nothing for %s", name);
  if (lacks_only_device_runtime(plan, target)) {
    advice = explain_nested_launches(plan, message, target);
  } else if (module) {
    message_line(message, "%s has only %s", module->input->name, fatbin_forms(&module->fatbin));
    advice = format("compile every module for %s, or none", name);
  } else {
    message_line(message, "%s cannot link for it", toolkit_title(plan_toolkit(plan)));
  }
  message_line(message, "fix: %s", advice);
  plan_record(plan, format("drop the target %s", name), NULL, module ? module->input->name : NULL,
              advice);
}

static bool is_built_for(const Fatbin *fatbin, Arch target) {
  return ANY(code, fatbin->codes, code->kind != CODE_PTX && code->arch.number == target.number);
}

// A static library is often built for more GPUs than the program that uses it. So the GPU code
// outside archives says what is wanted, if there is any.
static bool is_asked_for(const Plan *plan, Arch target) {
  Fatbins loose = MAP_IF(Fatbins, module, plan->modules,
                         !module->input->archive && !module->is_redundant, module->fatbin);
  FOR_EACH (object, plan->resolution->objects)
    if (!object->archive && cuda_registers_kernels(object))
      vec_append(&loose, object->cuda->programs);
  return !loose.count || ANY(fatbin, loose, is_built_for(fatbin, target));
}

static void take_from_inputs(Plan *plan) {
  Archs wanted = built_for(plan, false);
  FOR_EACH (arch, wanted) {
    // sm_100f code is sm_100 code, so one link serves for both.
    if (arch->suffix == 'f' && plan->targets.count &&
        vec_last(plan->targets).number == arch->number && !vec_last(plan->targets).suffix)
      plan->targets.count--;
    if (is_possible(plan, *arch))
      vec_push(&plan->targets, *arch);
  }
  Archs fallbacks = built_for(plan, true);
  archs_add(&fallbacks, toolkit_oldest_arch(plan_toolkit(plan)));
  FOR_EACH (arch, fallbacks)
    if (!plan->targets.count && is_possible(plan, *arch))
      vec_push(&plan->targets, *arch);

  const Arch *flat = FIND(each, wanted, lacks_only_device_runtime(plan, *each));
  if (!plan->targets.count && flat)
    refuse_nested_launches(plan, *flat);
  else if (!plan->targets.count)
    refuse(plan, "the objects have no GPU architecture in common",
           "compile them all with the same -arch or -gencode options");
  FOR_EACH (arch, wanted)
    if (plan->targets.count && ALL(target, plan->targets, target->number != arch->number) &&
        is_asked_for(plan, *arch))
      warn_of_dropped(plan, *arch);
}

// A GPU also runs the code that has its number and a suffix.
static Arch target_for(const Plan *plan, Arch gpu) {
  Archs built = built_for(plan, false);
  vec_append(&built, built_for(plan, true));
  const Arch *special = FIND(
      each, built, each->suffix == 'a' && each->number == gpu.number && is_possible(plan, *each));
  Arch family = {gpu.number, 'f'};
  return special ? *special : !is_possible(plan, gpu) && is_possible(plan, family) ? family : gpu;
}

static void take_from_setting(Plan *plan) {
  plan->targets = plan->settings->archs;
  FOR_EACH (gpu, plan->targets.count ? (Archs){0} : plan->settings->gpus)
    archs_add(&plan->targets, target_for(plan, *gpu));
  const Arch *arch = FIND(each, plan->targets, !is_possible(plan, *each));
  if (arch && lacks_only_device_runtime(plan, *arch))
    refuse_nested_launches(plan, *arch);
  else if (arch)
    refuse(plan, format("%s was asked for, but not every object has code for it", arch_name(*arch)),
           format("compile them all with -arch=%s, or do not ask for it", arch_name(*arch)));
}

void targets_choose(Plan *plan) {
  if (plan->settings->archs.count || plan->settings->gpus.count)
    take_from_setting(plan);
  else
    take_from_inputs(plan);
}

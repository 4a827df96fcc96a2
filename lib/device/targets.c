// nvlink skips a module that has no code for a target, so a target is taken only if every module
// can supply it.
#include "device/targets.h"

enum { LONGEST_TABLE = 12 };

static Toolkit *toolkit_of(const DeviceRequest *request) {
  return request->catalog->toolkit;
}

static bool supplies(const DeviceRequest *request, const Module *module, Arch target) {
  return module_supplies(module, target, toolkit_release_for(toolkit_of(request), target));
}

static Arch as_linked(const DeviceRequest *request, Arch arch) {
  return arch_as_linked(arch, toolkit_release_for(toolkit_of(request), arch));
}

// libcudadevrt lacks some architectures, which matters only if device code calls it.
static const Module *first_without(const DeviceRequest *request, Arch target) {
  return FIND(module, request->modules,
              !supplies(request, module, target) &&
                  (request->calls_device_runtime || !module->is_runtime));
}

static bool is_possible(const DeviceRequest *request, Arch target) {
  return toolkit_links_for(toolkit_of(request), target) && !first_without(request, target);
}

static bool lacks_only_device_runtime(const DeviceRequest *request, Arch target) {
  return toolkit_links_for(toolkit_of(request), target) && first_without(request, target) &&
         ALL(module, request->modules, supplies(request, module, target) || module->is_runtime);
}

// NVIDIA's own modules are built for everything, so they have a say only where they are alone.
static Archs built_for(const DeviceRequest *request, bool as_ptx) {
  bool has_own = ANY(module, request->modules, !family_of_input(module->input));
  Archs archs = {0};
  FOR_EACH (module, request->modules) {
    if (module->is_redundant || (has_own && family_of_input(module->input)))
      continue;
    FOR_EACH (code, module->fatbin.codes)
      if ((code->kind == CODE_PTX) == as_ptx)
        archs_add(&archs, as_linked(request, code->arch));
    if (!module->fatbin.codes.count)
      FOR_EACH (arch, module->fatbin.unknown_archs)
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

static void refuse(const DeviceRequest *request, TargetChoice *choice, const char *title,
                   const char *fix) {
  Message *message = message_add(&choice->messages, ERROR, "%s", title);
  add_table(message, request->modules);
  Toolkit *toolkit = toolkit_of(request);
  message_line(message, "CUDA %s links for %s and later", release_name(toolkit_release(toolkit)),
               arch_name(toolkit_oldest_arch(toolkit)));
  message_line(message, "fix: %s", fix);
}

static bool calls_into(Module *module, Module *other) {
  return module != other && ANY(symbol, module_symbols(module),
                                symbol_is_needed(symbol) && module_defines(other, symbol->name));
}

// Says who launches kernels from a kernel, and returns the advice.
static const char *explain_nested_launches(Modules modules, Message *message, Arch target) {
  Module *runtime = FIND(each, modules, each->is_runtime);
  Strings callers =
      MAP_IF(Strings, module, modules, calls_into(module, runtime), module->input->name);
  const char *name = arch_name(target);
  message_line(message, "dynamic parallelism is used in %s, and libcudadevrt has none for %s",
               callers.count ? strings_summary(callers) : "the device code", name);
  return format("do not build for %s, or launch those kernels from the host", name);
}

static void refuse_nested_launches(const DeviceRequest *request, TargetChoice *choice,
                                   Arch target) {
  Message *message = message_add(&choice->messages, ERROR, "kernels cannot launch kernels on %s",
                                 arch_name(target));
  message_line(message, "fix: %s", explain_nested_launches(request->modules, message, target));
}

static void drop(const DeviceRequest *request, TargetChoice *choice, Arch target) {
  const char *name = arch_name(target);
  Message *message =
      warning_add(&choice->messages, WARN_DROPPED_TARGET, "dropped the target %s", name);
  DroppedTarget dropped = {target, NULL, format("compile nothing for %s", name)};
  if (!toolkit_links_for(toolkit_of(request), target)) {
    message_line(message, "%s cannot link for it", toolkit_title(toolkit_of(request)));
  } else if (lacks_only_device_runtime(request, target)) {
    dropped.lacking = first_without(request, target);
    dropped.advice = explain_nested_launches(request->modules, message, target);
  } else {
    dropped.lacking = first_without(request, target);
    dropped.advice = format("compile every module for %s, or none", name);
    message_line(message, "%s has only %s", dropped.lacking->input->name,
                 fatbin_forms(&dropped.lacking->fatbin));
  }
  message_line(message, "fix: %s", dropped.advice);
  vec_push(&choice->dropped, dropped);
}

// A static library is often built for more GPUs than the program that uses it. So the GPU code
// outside archives says what is wanted, if there is any.
static bool is_asked_for(const DeviceRequest *request, Arch target) {
  Fatbins loose = MAP_IF(Fatbins, module, request->modules,
                         !module->input->archive && !module->is_redundant, module->fatbin);
  vec_append(&loose, request->loose_programs);
  FOR_EACH (fatbin, loose)
    FOR_EACH (code, fatbin->codes)
      if (code->kind != CODE_PTX && as_linked(request, code->arch).number == target.number)
        return true;
  return !loose.count;
}

// sm_100f code is sm_100 code, so one link serves for both.
static Archs possible_among(const DeviceRequest *request, Archs wanted) {
  Archs targets = {0};
  FOR_EACH (arch, wanted) {
    if (!is_possible(request, *arch))
      continue;
    if (arch->suffix == 'f' && targets.count &&
        arch_equal(vec_last(targets), (Arch){.number = arch->number}))
      targets.count--;
    vec_push(&targets, *arch);
  }
  return targets;
}

// The lowest target that PTX can supply, or NULL.
static const Arch *find_fallback(const DeviceRequest *request) {
  Archs fallbacks = built_for(request, true);
  archs_add(&fallbacks, toolkit_oldest_arch(toolkit_of(request)));
  return FIND(arch, fallbacks, is_possible(request, *arch));
}

static TargetChoice take_from_modules(const DeviceRequest *request) {
  Archs wanted = built_for(request, false);
  TargetChoice choice = {.targets = possible_among(request, wanted)};
  const Arch *fallback = choice.targets.count ? NULL : find_fallback(request);
  if (fallback)
    vec_push(&choice.targets, *fallback);
  if (choice.targets.count) {
    FOR_EACH (arch, wanted)
      if (ALL(target, choice.targets, target->number != arch->number) &&
          is_asked_for(request, *arch))
        drop(request, &choice, *arch);
    return choice;
  }
  const Arch *nearest = FIND(each, wanted, lacks_only_device_runtime(request, *each));
  if (nearest)
    refuse_nested_launches(request, &choice, *nearest);
  else
    refuse(request, &choice, "the objects have no GPU architecture in common",
           "compile them all with the same -arch or -gencode options");
  return choice;
}

// A GPU also runs the code that has its number and a suffix.
static Arch target_for(const DeviceRequest *request, Arch gpu) {
  Archs built = built_for(request, false);
  vec_append(&built, built_for(request, true));
  Arch special = {gpu.number, 'a'}, family = {gpu.number, 'f'};
  if (ANY(arch, built, arch_equal(*arch, special)) && is_possible(request, special))
    return special;
  return !is_possible(request, gpu) && is_possible(request, family) ? family : gpu;
}

static TargetChoice take_from_options(const DeviceRequest *request) {
  TargetChoice choice = {0};
  FOR_EACH (arch, request->options.archs)
    archs_add(&choice.targets, as_linked(request, *arch));
  if (!choice.targets.count)
    FOR_EACH (gpu, request->options.gpus)
      archs_add(&choice.targets, target_for(request, as_linked(request, *gpu)));
  const Arch *arch = FIND(each, choice.targets, !is_possible(request, *each));
  if (!arch)
    return choice;
  const char *name = arch_name(*arch);
  if (lacks_only_device_runtime(request, *arch))
    refuse_nested_launches(request, &choice, *arch);
  else if (first_without(request, *arch))
    refuse(request, &choice, format("%s was asked for, but not every object has code for it", name),
           format("compile them all with -arch=%s, or do not ask for it", name));
  else
    refuse(request, &choice, format("%s was asked for, but the toolkit cannot link for it", name),
           "name an older toolkit with --cudald-toolkit=DIR, or do not ask for it");
  return choice;
}

TargetChoice targets_choose(const DeviceRequest *request) {
  bool is_named = request->options.archs.count || request->options.gpus.count;
  return is_named ? take_from_options(request) : take_from_modules(request);
}

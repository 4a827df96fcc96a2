#include "emit/device/commands.h"

#include "base/file.h"
#include "device/split.h"
#include "emit/device/cubins.h"
#include "emit/device/stage.h"
#include "emit/device/startup.h"
#include "target/cpu.h"

// An object with as much of a module as nvlink reads. With no fatbin, it has one that is empty.
static const char *bare_module(Recipe *recipe, const Module *module, const char *fatbin) {
  return recipe_assemble(recipe, "module.o",
                         STRINGS(".section " MODULE_SECTION,
                                 fatbin ? format(".incbin %s", assembly_string(fatbin))
                                        : ".quad 0x00100001ba55ed50, 0",
                                 ".section " MODULE_ID_SECTION,
                                 format(".asciz %s", assembly_string(module->id)),
                                 ".section " WRAPPER_SECTION));
}

// nvcc hands its arguments to a shell, and nvlink splits them at commas and reads one module of a
// file. So any but a plain object is copied first.
static const char *module_file(Recipe *recipe, const Module *module) {
  const Input *input = module->input;
  if (input->cuda->modules.count == 1 && !input->cuda->covered.count) {
    bool is_plain = !input->archive && text_quote(input->path) == input->path &&
                    text_matches(input->path, "[!-]*.o") && !strchr(input->path, ',');
    return is_plain ? input->path : recipe_extract(recipe, input);
  }
  if (module->is_redundant)
    return bare_module(recipe, module, NULL);
  return bare_module(
      recipe, module,
      recipe_copy(recipe, "module.fatbin", input, module->fatbin.offset, module->fatbin.size));
}

// One of clang's modules is dressed up as one of nvcc's.
static const char *bare_code_file(Recipe *recipe, const DeviceJob *job, const Module *module) {
  Strings command = STRINGS(job->catalog->toolkit->fatbinary, "-64", "--device-c");
  FOR_EACH (code, cubins_needed(job, module)) {
    const char *file =
        recipe_copy(recipe, code->kind == CODE_BITCODE ? "module.bc" : "module.cubin",
                    module->input, module->fatbin.offset + code->offset, code->size);
    if (code->kind == CODE_BITCODE) {
      Strings compile = cubins_compiler(job, module, code);
      vec_append(&compile, STRINGS(file, "-o", recipe_new_file(recipe, "module.cubin")));
      recipe_add(recipe, compile);
      file = vec_last(compile);
    }
    vec_push(&command, format("--image3=kind=elf,sm=%s,file=%s", arch_digits(code->arch), file));
  }
  const char *fatbin = recipe_new_file(recipe, "module.fatbin");
  vec_push(&command, format("--create=%s", fatbin));
  recipe_add(recipe, command);
  return bare_module(recipe, module, fatbin);
}

// nvcc's object waits for a call from each module, which those of clang never make.
static Strings walker_files(Recipe *recipe, const DeviceRequest *request) {
  Modules modules = FILTER(each, request->modules, !each->calls_registrar);
  Strings files = {0};
  const char *source = modules.count ? recipe_new_file(recipe, "walker.c") : NULL;
  if (source)
    recipe_write(recipe, startup_walker().source, source);
  FOR_EACH (module, modules) {
    Strings command = recipe_startup_compiler();
    vec_push(&files, recipe_new_file(recipe, "walker.o"));
    vec_append(&command,
               STRINGS(format("-DMODULE_ID=%s", module->id), "-c", source, "-o", vec_last(files)));
    recipe_add(recipe, command);
  }
  return files;
}

static Strings lto_options(Recipe *recipe, const Toolkit *toolkit) {
  if (!toolkit->nvvm || file_is_regular(path_join(toolkit->root, "nvvm/" NVVM_LIBRARY)))
    return STRINGS("-dlto");
  // With its own -dlto, nvcc would insist on the place where this toolkit has no libnvvm.
  const char *nvvm = recipe_new_file(recipe, "nvvm");
  recipe_add(recipe, STRINGS("mkdir", "-p", path_folder(path_join(nvvm, NVVM_LIBRARY))));
  FOR_EACH (link, stage_nvvm_links(toolkit, nvvm))
    recipe_add(recipe, STRINGS("ln", file_is_folder(link->target) ? "-sfn" : "-sf", link->target,
                               link->path));
  return STRINGS("-Xnvlink", format("-dlto,-nvvmpath=%s", nvvm));
}

static const char *device_link_file(Recipe *recipe, const DeviceRequest *request, DeviceJob job) {
  const Toolkit *toolkit = job.catalog->toolkit;
  bool is_exported = request->library_modules.count || request->recipient == FOR_ANY_LINK;
  Strings command = STRINGS(toolkit->nvcc ? toolkit->nvcc : "nvcc", "-dlink", "-Xcompiler",
                            is_exported ? "-fPIC" : "-fPIC,-fvisibility=hidden");
  vec_append(&command, STRINGS("-Xcompiler", cpu->protection_option));
  if (cpu != native_cpu)
    vec_append(&command, STRINGS("-ccbin", cross_tool("g++")));
  FOR_EACH (target, job.targets)
    vec_push(&command, arch_option(*target));
  if (device_uses_any_lto(&job))
    vec_append(&command, lto_options(recipe, toolkit));
  else if (job.is_debug)
    vec_push(&command, "-G");
  if (job.lto_threads)
    vec_append(&command, STRINGS("-Xnvlink", format("--split-compile=%u", job.lto_threads)));
  if (!job.prunes)
    vec_append(&command, STRINGS("-Xnvlink", "--ignore-host-info"));
  FOR_EACH (flag, job.flags)
    vec_append(&command, STRINGS("-Xnvlink", flag));
  FOR_EACH (module, job.modules)
    if (!module->is_runtime)
      vec_push(&command, module->has_fatbin ? module_file(recipe, module)
                                            : bare_code_file(recipe, &job, module));
  const char *path = recipe_new_file(recipe, "dlink.o");
  vec_append(&command, STRINGS("-o", path));
  recipe_add(recipe, command);
  return path;
}

// One nvcc does the work of all the images, unless their constants may not fit into one. The nvcc
// for one image would not know which kernels another image's modules launch, so it may not prune.
Strings recipe_device_link(Recipe *recipe, const DeviceLink *link) {
  const DeviceRequest *request = link->request;
  Strings files = {0};
  if (link->images.count == 1 || split_constants(request->modules) <= MOST_CONSTANTS) {
    vec_push(&files, device_link_file(recipe, request, device_link_whole(link)));
  } else {
    FOR_EACH (image, link->images) {
      DeviceJob unpruned = *image;
      unpruned.prunes = false;
      vec_push(&files, device_link_file(recipe, request, unpruned));
    }
  }
  vec_append(&files, walker_files(recipe, request));
  return files;
}

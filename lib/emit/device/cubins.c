#include "emit/device/cubins.h"

#include "base/file.h"
#include "base/message.h"
#include "toolkit/compilers.h"

Codes cubins_needed(const DeviceJob *job, const Module *module) {
  Codes codes = {0};
  if (module->has_fatbin)
    return codes;
  FOR_EACH (target, job->targets) {
    const Code *code = device_code_for(job, module, *target);
    if (code && !vec_contains(codes, code))
      vec_push(&codes, code);
  }
  return codes;
}

Strings cubins_for(const DeviceJob *job, Arch target) {
  Strings names = {0};
  for (size_t i = 0; i < job->modules.count; i++) {
    const Module *module = job->modules.at[i];
    const Code *code = module->has_fatbin ? NULL : device_code_for(job, module, target);
    if (code)
      vec_push(&names, nvlink_cubin_name(i, code->arch));
  }
  return names;
}

// LLVM reads the bitcode of its own release and of earlier ones.
static Strings find_clang(const DeviceJob *job, const Module *module, unsigned version) {
  enum { OLDEST_CLANG = 19 };
  static Strings found;
  static unsigned found_for;
  version = version > OLDEST_CLANG ? version : OLDEST_CLANG;
  if (version > found_for)
    found = compiler_for_bitcode(job->cc, found_for = version);
  if (found.count)
    return strings_from(found, 0);
  Message *message = message_add(NULL, ERROR, "the GPU code of %s needs clang %u or later",
                                 module->input->name, version);
  message_line(message, "-foffload-lto has left it as LLVM bitcode, which nvlink cannot read");
  message_line(message, "fix: put that clang on PATH, or compile without -foffload-lto");
  message_exit(message);
}

// Before clang 21, the driver's own -O2 reaches only ptxas.
Strings cubins_compiler(const DeviceJob *job, const Module *module, const Code *code) {
  const char *tools = path_folder(job->catalog->toolkit->nvlink);
  Strings command = find_clang(job, module, code->major);
  vec_append(&command, STRINGS("--no-default-config", "--target=nvptx64-nvidia-cuda",
                               format("-march=%s", arch_name(code->arch)), "-O2", "-Xclang", "-O2",
                               "-w", format("--ptxas-path=%s", path_join(tools, "ptxas")), "-c"));
  if (code->minor)
    vec_push(&command, format("--cuda-feature=+ptx%u", code->minor));
  return command;
}

static void stage_code(const DeviceJob *job, size_t index, const Code *code, const char *folder,
                       Tasks *compiles) {
  const Module *module = job->modules.at[index];
  const char *cubin = nvlink_cubin_name(index, code->arch);
  const char *file = code->kind == CODE_BITCODE ? format("%s.bc", cubin) : cubin;
  Mapping mapping = input_map(module->input);
  file_write(path_join(folder, file),
             bytes_slice(mapping.bytes, module->fatbin.offset + code->offset, code->size));
  file_unmap(mapping.file);
  if (file == cubin)
    return;
  Strings command = cubins_compiler(job, module, code);
  vec_append(&command, STRINGS(file, "-o", cubin));
  vec_push(compiles, (Task){command, folder, module->input->name, .effort = code->size});
}

void cubins_stage(const DeviceJob *job, const char *folder, Tasks *compiles) {
  for (size_t i = 0; i < job->modules.count; i++)
    FOR_EACH (code, cubins_needed(job, job->modules.at[i]))
      stage_code(job, i, code, folder, compiles);
}

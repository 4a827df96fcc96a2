// Machine code runs on the later members of its own family, and on no other family. PTX and LTO IR
// can be compiled for any later architecture. A suffix marks code that uses special features: `a`
// code serves that one architecture alone, and `f` code the rest of its family.
//
// The GPUs of Tegra chips are numbered as members of a family, but as a rule share no machine code
// with it. CUDA 13.2 changed two things: sm_87 and sm_88 take their family's code, and code for
// sm_101, which CUDA 13 calls sm_110, is linked under the new name.
#include "format/gpu/serve.h"

enum { TEGRA_CHANGES = RELEASE(13, 2) };
enum { OLD_THOR = 101, NEW_THOR = 110 };

static bool is_tegra(unsigned number) {
  return number == 53 || number == 62 || number == 72 || number == 87 || number == 88 ||
         number == OLD_THOR;
}

static bool has_joined_family(unsigned number) {
  return number == 87 || number == 88;
}

static bool is_later_in_family(Arch target, Arch arch, Release release) {
  if (target.number == arch.number)
    return true;
  if (target.number / 10 != arch.number / 10 || is_tegra(arch.number))
    return false;
  return !is_tegra(target.number) || (has_joined_family(target.number) && release >= TEGRA_CHANGES);
}

Arch arch_as_linked(Arch arch, Release release) {
  if (arch.number == OLD_THOR && release >= TEGRA_CHANGES)
    arch.number = NEW_THOR;
  return arch;
}

bool arch_depends_on_release(Arch arch) {
  return has_joined_family(arch.number) || arch.number == OLD_THOR || arch.number == NEW_THOR;
}

bool code_serves(const Code *code, Arch target, Release release) {
  Arch arch = arch_as_linked(code->arch, release);
  target = arch_as_linked(target, release);
  if (arch.number > target.number)
    return false;
  if (arch.suffix == 'a')
    return arch.number == target.number && target.suffix == 'a';
  bool is_portable = (code->kind == CODE_PTX || code->kind == CODE_LTO) && arch.suffix != 'f';
  return is_portable || is_later_in_family(target, arch, release);
}

Arch gpu_as_target(Arch gpu) {
  return (Arch){gpu.number, 'a'};
}

bool arch_runs_on(Arch arch, Arch gpu, Release release) {
  return code_serves(&(Code){CODE_MACHINE, .arch = arch}, gpu_as_target(gpu), release);
}

static bool is_preferred(const Code *code, const Code *other) {
  if (code->kind != other->kind)
    return code->kind == CODE_MACHINE;
  return code->arch.number > other->arch.number;
}

// It takes the newest machine code that runs there, or else the newest PTX.
const Code *fatbin_choice(const Fatbin *fatbin, Arch gpu, Release release) {
  const Code *best = NULL;
  FOR_EACH (code, fatbin->codes) {
    bool is_for_driver = code->kind == CODE_MACHINE || code->kind == CODE_PTX;
    if (is_for_driver && code_serves(code, gpu_as_target(gpu), release) &&
        (!best || is_preferred(code, best)))
      best = code;
  }
  return best;
}

bool fatbin_is_for_chosen_gpus(const Fatbin *fatbin, Arch gpu) {
  return ANY(code, fatbin->codes, code->arch.suffix) &&
         (ALL(code, fatbin->codes, code->arch.suffix || code->kind != CODE_MACHINE) ||
          ALL(code, fatbin->codes, code->arch.number > gpu.number));
}

bool code_is_chosen(const Fatbin *fatbin, const Code *code, Arch gpu, Release release) {
  const Code *choice = fatbin_choice(fatbin, gpu, release);
  return choice && code->kind == choice->kind && code->arch.number == choice->arch.number &&
         code_serves(code, gpu_as_target(gpu), release);
}

bool code_may_supply(const Code *code, Archs gpus) {
  return ANY(gpu, gpus,
             code_serves(code, gpu_as_target(*gpu), 0) ||
                 code_serves(code, gpu_as_target(*gpu), ANY_LATER_RELEASE));
}

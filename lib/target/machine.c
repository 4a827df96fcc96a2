// Which CPU a link is for, and what holds for any: its name, and where its libraries are kept.
#include "base/file.h"
#include "target/cpu.h"

#include <elf.h>

#ifdef __aarch64__
#define NATIVE_CPU aarch64_cpu
#else
#define NATIVE_CPU x86_64_cpu
#endif

const Cpu *const native_cpu = &NATIVE_CPU;
const Cpu *cpu = &NATIVE_CPU;

const Cpu *cpu_of(uint16_t machine) {
  static const Cpu *const cpus[] = {&x86_64_cpu, &aarch64_cpu};
  const Cpu *const *found = FIND_ROW(row, cpus, (*row)->machine == machine);
  return found ? *found : NULL;
}

void cpu_choose(uint16_t machine) {
  cpu = cpu_of(machine) ? cpu_of(machine) : native_cpu;
}

typedef struct {
  uint16_t machine;
  const char *name, *tool_prefix;
} Machine;

static const Machine machines[] = {
    {EM_X86_64, "x86-64", "x86_64"},    {EM_386, "i386", NULL},
    {EM_AARCH64, "aarch64", "aarch64"}, {EM_ARM, "32-bit Arm", "arm"},
    {EM_PPC64, "ppc64", "powerpc64"},   {EM_RISCV, "RISC-V", "riscv"},
};

const char *cpu_name(uint16_t machine) {
  const Machine *known = FIND_ROW(row, machines, row->machine == machine);
  return known ? known->name : format("ELF machine %u", machine);
}

const char *cpu_tool_prefix(uint16_t machine) {
  const Machine *known = FIND_ROW(row, machines, row->machine == machine);
  return known ? known->tool_prefix : NULL;
}

Strings system_library_folders(void) {
  Strings folders =
      STRINGS(path_join("/usr/local/lib", cpu->multiarch), path_join("/lib", cpu->multiarch),
              path_join("/usr/lib", cpu->multiarch));
  vec_append(&folders, STRINGS("/usr/local/lib64", "/lib64", "/usr/lib64", "/usr/local/lib", "/lib",
                               "/usr/lib"));
  return folders;
}

Strings cpu_levels(void) {
  Strings levels = {0};
#ifdef __x86_64__
#define HAS __builtin_cpu_supports
  bool has_2 = HAS("ssse3") && HAS("sse4.2") && HAS("popcnt");
  bool has_3 = has_2 && HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("fma");
  if (has_3 && HAS("avx512bw") && HAS("avx512cd") && HAS("avx512dq") && HAS("avx512vl"))
    vec_push(&levels, "x86-64-v4");
  if (has_3)
    vec_push(&levels, "x86-64-v3");
  if (has_2)
    vec_push(&levels, "x86-64-v2");
#undef HAS
#endif
  return levels;
}

#include "base/cpu.h"

#include "base/text.h"

#include <elf.h>

static const uint8_t jump[] = {
    0xf3, 0x0f, 0x1e, 0xfa,    // endbr64
    0xe9, 0,    0,    0,    0, // jmp
};

const Cpu cpu = {
    .machine = EM_X86_64,
    .bfd_target = "elf64-x86-64",
    .multiarch = "x86_64-linux-gnu",
    .platforms = "x86_64 haswell",
    .toolkit_target = "x86_64-linux",
    .nvlink_name = "X86_64",
    .pointer_relocation = R_X86_64_64,
    .jump = {jump, sizeof jump},
    .jump_relocation = R_X86_64_PLT32,
    .jump_relocation_offset = 5,
    .jump_addend = -4,
    .jump_assembly = "jmp",
    .reach = 1ULL << 31,
};

typedef struct {
  uint16_t machine;
  const char *name, *tool_prefix;
} Machine;

static const Machine machines[] = {
    {EM_X86_64, "x86-64", "x86_64"},    {EM_386, "i386", NULL},
    {EM_AARCH64, "aarch64", "aarch64"}, {EM_ARM, "32-bit Arm", "arm"},
    {EM_PPC64, "ppc64", "powerpc64"},   {EM_RISCV, "RISC-V", "riscv"},
};

static Machine find_machine(uint16_t machine) {
  for (size_t i = 0; i < COUNT_OF(machines); i++)
    if (machines[i].machine == machine)
      return machines[i];
  return (Machine){machine, format("ELF machine %u", machine), NULL};
}

const char *cpu_name(uint16_t machine) {
  return find_machine(machine).name;
}

const char *cpu_tool_prefix(uint16_t machine) {
  return find_machine(machine).tool_prefix;
}

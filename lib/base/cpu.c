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

const char *cpu_name(uint16_t machine) {
  switch (machine) {
  case EM_X86_64:
    return "x86-64";
  case EM_386:
    return "i386";
  case EM_AARCH64:
    return "aarch64";
  case EM_ARM:
    return "32-bit Arm";
  case EM_PPC64:
    return "ppc64";
  case EM_RISCV:
    return "RISC-V";
  default:
    return format("ELF machine %u", machine);
  }
}

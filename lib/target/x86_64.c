#include "target/cpu.h"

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

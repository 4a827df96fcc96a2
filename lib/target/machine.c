// What holds for any CPU: its name, and where the system keeps its libraries.
#include "base/file.h"
#include "target/cpu.h"

#include <elf.h>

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
  Strings folders = STRINGS(path_join("/usr/local/lib", cpu.multiarch),
                            path_join("/lib", cpu.multiarch), path_join("/usr/lib", cpu.multiarch));
  vec_append(&folders, STRINGS("/usr/local/lib64", "/lib64", "/usr/lib64", "/usr/local/lib", "/lib",
                               "/usr/lib"));
  return folders;
}

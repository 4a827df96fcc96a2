// All that cudald knows about the CPUs that it links for. Each has a file that fills in a Cpu.
#pragma once

#include "base/bytes.h"
#include "base/text.h"

typedef struct {
  Bytes code;
  uint64_t address;   // of that code
  uint64_t low, high; // only the addresses between these are wanted
  bool is_fixed;      // the code may hold an address as it is
} CodeScan;

// A field of an instruction that is to be filled in for a symbol.
typedef struct {
  uint64_t offset;
  uint32_t relocation;
  int64_t addend;
} Field;

typedef struct {
  uint16_t machine;            // e_machine
  const char *bfd_target;      // as GNU ld's --help names it
  const char *multiarch;       // Debian's library folder, and how its cross tools' names start
  const char *loader;          // the path of the dynamic loader
  const char *platforms;       // what the loader may put for $PLATFORM
  const char *toolkit_folders; // where a toolkit may have its libraries, the first choice first
  const char *nvlink_name;     // for -cpu-arch
  uint32_t cache_flags;        // of its libraries in the loader's cache
  uint32_t pointer_relocation, relative_relocation;

  // A function that jumps to another with the arguments untouched, but for the fourth if a value is
  // given for that. It ends with the field that the relocation fills in.
  Bytes (*jump)(const uint32_t *fourth_argument);
  uint32_t jump_relocation;
  uint64_t jump_field_size;
  int64_t jump_addend;
  const char *jump_assembly; // what stands before the other function's name

  // A function that jumps to where a slot points, with the slot's address in a scratch register.
  // emit/startup/opener.c knows which. In the assembly, each @ stands for the slot.
  Bytes slot_jump;
  Field slot_fields[2]; // the second may be empty
  const char *slot_jump_assembly;

  // Protection of indirect branches and of return addresses. An output has it only if each of its
  // objects says, in a property of .note.gnu.property, that its code is fit for it.
  uint32_t protection_property, protection_features;
  const char *protection_option; // that has a compiler make such code

  // Whether a function is the one that nvcc gives the host in place of a __device__ function.
  bool (*is_device_stub)(Bytes code);
  // Whether a function does no more than return this number.
  bool (*only_returns)(Bytes code, uint8_t number);
  // The addresses that code seems to put into a register. It is not decoded, so some may be false.
  Numbers (*addresses_in)(CodeScan scan);

  uint64_t reach; // how far apart code and its data may lie
} Cpu;

extern const Cpu x86_64_cpu, aarch64_cpu;
// The one that cudald runs on.
extern const Cpu *const native_cpu;
// The one that the link is for. It is the native one until `cpu_choose` names another.
extern const Cpu *cpu;

// NULL for one that cudald does not link for.
const Cpu *cpu_of(uint16_t machine);
// To be called before any toolkit or library is looked for.
void cpu_choose(uint16_t machine);

const char *cpu_name(uint16_t machine);
// How the names of cross tools for it start, or NULL if that is not known.
const char *cpu_tool_prefix(uint16_t machine);
// The names under glibc-hwcaps of the builds that this machine's CPU can run, the best first.
Strings cpu_levels(void);
// The folders that linkers search without being told.
Strings system_library_folders(void);

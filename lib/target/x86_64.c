#include "target/cpu.h"

#include <elf.h>

static Bytes jump(const uint32_t *fourth_argument) {
  static const uint8_t endbr64[] = {0xf3, 0x0f, 0x1e, 0xfa}, mov_to_ecx = 0xb9, jmp[5] = {0xe9};
  VEC(uint8_t) code = {0};
  vec_extend(&code, endbr64, sizeof endbr64);
  if (fourth_argument) {
    vec_push(&code, mov_to_ecx);
    vec_extend(&code, fourth_argument, sizeof *fourth_argument);
  }
  vec_extend(&code, jmp, sizeof jmp);
  return (Bytes){code.at, code.count};
}

enum { ANY_BYTE = -1, END = -2, LONGEST_TRIVIAL_FUNCTION = 32 };

// Takes the instructions off the end of `code`, if it ends with them.
static bool take_last(Bytes *code, const int *pattern) {
  size_t size = 0;
  while (pattern[size] != END)
    size++;
  Bytes tail = bytes_slice(*code, code->size - size, size);
  for (size_t i = 0; i < size; i++)
    if (!tail.data || (pattern[i] != ANY_BYTE && pattern[i] != tail.data[i]))
      return false;
  code->size -= size;
  return true;
}

#define TAKE_LAST(code, ...) take_last(code, (const int[]){__VA_ARGS__, END})
#define ANY_ADDRESS ANY_BYTE, ANY_BYTE, ANY_BYTE, ANY_BYTE

// The stub stores 1 in a volatile variable, loads it again, and ends in a call of exit. The
// variable is reached from %rbp or %rsp, and without optimisation it goes through %eax.
static bool is_device_stub(Bytes code) {
  if (!TAKE_LAST(&code, 0xe8, ANY_ADDRESS) && !TAKE_LAST(&code, 0xff, 0x15, ANY_ADDRESS))
    return false;
  if (TAKE_LAST(&code, 0x8b, 0x7c, 0x24, ANY_BYTE))
    return TAKE_LAST(&code, 0xc7, 0x44, 0x24, ANY_BYTE, 1, 0, 0, 0);
  return (TAKE_LAST(&code, 0x8b, 0x7d, ANY_BYTE) ||
          TAKE_LAST(&code, 0x8b, 0x45, ANY_BYTE, 0x89, 0xc7)) &&
         TAKE_LAST(&code, 0xc7, 0x45, ANY_BYTE, 1, 0, 0, 0);
}

static bool only_returns(Bytes code, uint8_t number) {
  return code.size <= LONGEST_TRIVIAL_FUNCTION &&
         (TAKE_LAST(&code, 0xb8, number, 0, 0, 0, 0xc3) ||      // mov, ret
          TAKE_LAST(&code, 0xb8, number, 0, 0, 0, 0x5d, 0xc3)); // mov, pop %rbp, ret
}

static bool is_wanted(CodeScan scan, uint64_t address) {
  return address >= scan.low && address < scan.high;
}

// lea with an offset from %rip: the opcode, a byte for the operands, and four for the offset.
static void add_relative_addresses(CodeScan scan, Numbers *found) {
  enum { LEA = 0x8d, LENGTH = 6, FORM_BITS = 0xc7, FROM_RIP = 0x05 };
  const uint8_t opcode = LEA;
  for (Bytes rest = scan.code; (rest = bytes_find(rest, (Bytes){&opcode, 1})).size >= LENGTH;
       rest = bytes_from(rest, 1)) {
    uint64_t next = scan.address + (scan.code.size - rest.size) + LENGTH;
    uint64_t address = next + (uint64_t)(int32_t)bytes_number(rest, 2, 4);
    if ((bytes_number(rest, 1, 1) & FORM_BITS) == FROM_RIP && is_wanted(scan, address))
      vec_push(found, address);
  }
}

// mov with a number, to a register or to any operand.
static void add_fixed_addresses(CodeScan scan, Numbers *found) {
  enum { FIRST_MOV = 0xb8, LAST_MOV = 0xbf, MOV_TO_ANY = 0xc7, FARTHEST_OPCODE = 7 };
  const uint8_t opcode = MOV_TO_ANY;
  for (size_t at = 1; at < scan.code.size; at++) {
    uint64_t address = bytes_number(scan.code, at, 4);
    if (!is_wanted(scan, address))
      continue;
    size_t back = at < FARTHEST_OPCODE ? at : FARTHEST_OPCODE;
    uint64_t last = bytes_number(scan.code, at - 1, 1);
    if ((last >= FIRST_MOV && last <= LAST_MOV) ||
        bytes_find(bytes_slice(scan.code, at - back, back), (Bytes){&opcode, 1}).data)
      vec_push(found, address);
  }
}

static Numbers addresses_in(CodeScan scan) {
  Numbers found = {0};
  add_relative_addresses(scan, &found);
  if (scan.is_fixed)
    add_fixed_addresses(scan, &found);
  return found;
}

// endbr64; lea SLOT(%rip), %r11; jmp *(%r11); and int3 up to a round size.
static const uint8_t slot_jump[] = {0xf3, 0x0f, 0x1e, 0xfa, 0x4c, 0x8d, 0x1d, 0,
                                    0,    0,    0,    0x41, 0xff, 0x23, 0xcc, 0xcc};

const Cpu x86_64_cpu = {
    .machine = EM_X86_64,
    .bfd_target = "elf64-x86-64",
    .multiarch = "x86_64-linux-gnu",
    .loader = "/lib64/ld-linux-x86-64.so.2",
    .platforms = "x86_64 haswell",
    .toolkit_folders = "targets/x86_64-linux/lib",
    .nvlink_name = "X86_64",
    .cache_flags = 0x303,
    .pointer_relocation = R_X86_64_64,
    .relative_relocation = R_X86_64_RELATIVE,
    .addresses_in = addresses_in,
    .slot_jump = {slot_jump, sizeof slot_jump},
    .slot_fields = {{7, R_X86_64_PC32, -4}},
    .slot_jump_assembly = "endbr64; lea @(%rip), %r11; jmp *(%r11)",
    .jump = jump,
    .jump_relocation = R_X86_64_PLT32,
    .jump_field_size = 4,
    .jump_addend = -4,
    .jump_assembly = "endbr64; jmp",
    .protection_property = GNU_PROPERTY_X86_FEATURE_1_AND,
    .protection_features = GNU_PROPERTY_X86_FEATURE_1_IBT | GNU_PROPERTY_X86_FEATURE_1_SHSTK,
    .protection_option = "-fcf-protection",
    .is_device_stub = is_device_stub,
    .only_returns = only_returns,
    .reach = 1ULL << 31,
};

// 64-bit Arm. Every instruction is four bytes, and keeps its operands in fields of fixed places.
#include "target/cpu.h"

#include <elf.h>

enum { FEATURE_GCS = 1 << 2 }; // the guarded control stack, which older headers lack

static const uint32_t bti_c = 0xd503245f, branch = 0x14000000, ret = 0xd65f03c0;
// These set a 32-bit register to a number, and then its upper half to another.
static const uint32_t movz = 0x52800000, movk_upper = 0x72a00000;

static uint32_t move(uint32_t operation, uint32_t target, uint32_t half) {
  return operation | (half & 0xffff) << 5 | target;
}

static Bytes jump(const uint32_t *fourth_argument) {
  enum { W3 = 3 };
  VEC(uint32_t) code = {0};
  vec_push(&code, bti_c);
  if (fourth_argument) {
    vec_push(&code, move(movz, W3, *fourth_argument));
    vec_push(&code, move(movk_upper, W3, *fourth_argument >> 16));
  }
  vec_push(&code, branch);
  return (Bytes){(const uint8_t *)code.at, code.count * sizeof *code.at};
}

// The last instruction is number 1. One before the start is 0.
static uint32_t from_end(Bytes code, size_t number) {
  return (uint32_t)bytes_number(code, code.size - 4 * number, 4);
}

// The stub stores 1 in a volatile variable, loads it again, and ends in a call of exit. The
// compiler may put other instructions between these, and picks the register that holds the 1.
static bool is_device_stub(Bytes code) {
  const uint32_t load_w0 = 0xb94003e0, store = 0xb90003e0, offset = 0x3ffc00, source = 0x1f;
  uint32_t call = from_end(code, 1), load = from_end(code, 2);
  bool is_call = (call & 0xfc000000) == 0x94000000 || (call & 0xfffffc1f) == 0xd63f0000; // bl, blr
  if (!is_call || (load & ~offset) != load_w0)
    return false;
  size_t at = 3, count = code.size / 4;
  while (at <= count && (from_end(code, at) & ~source) != (store | (load & offset)))
    at++;
  uint32_t one = move(movz, from_end(code, at) & source, 1);
  while (at <= count && from_end(code, at) != one)
    at++;
  return at <= count;
}

static bool only_returns(Bytes code, uint8_t number) {
  enum { LONGEST_TRIVIAL_FUNCTION = 32 };
  const uint32_t add_to_sp = 0x910003ff, amount = 0x3ffc00;
  size_t at = (from_end(code, 2) & ~amount) == add_to_sp ? 3 : 2;
  return code.size <= LONGEST_TRIVIAL_FUNCTION && from_end(code, 1) == ret &&
         from_end(code, at) == move(movz, 0, number);
}

// adr, or adrp with an add soon after it that starts from its register.
static Numbers addresses_in(CodeScan scan) {
  enum { FARTHEST_ADD = 32, PAGE = 4096 };
  Numbers found = {0};
  for (size_t at = 0; at + 4 <= scan.code.size; at += 4) {
    uint32_t first = (uint32_t)bytes_number(scan.code, at, 4);
    if ((first & 0x1f000000) != 0x10000000)
      continue;
    int64_t number = (int64_t)((first >> 5 & 0x7ffff) << 2 | (first >> 29 & 3));
    uint64_t distance = (uint64_t)((number ^ 0x100000) - 0x100000), here = scan.address + at;
    uint64_t page = here / PAGE * PAGE + distance * PAGE;
    if (!(first >> 31)) {
      if (here + distance >= scan.low && here + distance < scan.high)
        vec_push(&found, here + distance);
      continue;
    }
    for (size_t i = 1; i <= FARTHEST_ADD && page + PAGE > scan.low && page < scan.high; i++) {
      uint32_t second = (uint32_t)bytes_number(scan.code, at + 4 * i, 4);
      if ((second & 0xffc00000) == 0x91000000 && (second >> 5 & 0x1f) == (first & 0x1f))
        vec_push(&found, page + (second >> 10 & 0xfff));
    }
  }
  return found;
}

// bti c; adrp x16, SLOT; add x16, x16, :lo12:SLOT; ldr x17, [x16]; br x17.
static const uint32_t slot_jump[] = {0xd503245f, 0x90000010, 0x91000210, 0xf9400211, 0xd61f0220};

const Cpu aarch64_cpu = {
    .machine = EM_AARCH64,
    .bfd_target = "elf64-littleaarch64",
    .multiarch = "aarch64-linux-gnu",
    .loader = "/lib/ld-linux-aarch64.so.1",
    .platforms = "aarch64",
    // The first is for servers, and from CUDA 13 on for Jetson too.
    .toolkit_folders = "targets/sbsa-linux/lib targets/aarch64-linux/lib",
    .nvlink_name = "AARCH64",
    .cache_flags = 0xa03,
    .pointer_relocation = R_AARCH64_ABS64,
    .relative_relocation = R_AARCH64_RELATIVE,
    .addresses_in = addresses_in,
    .slot_jump = {(const uint8_t *)slot_jump, sizeof slot_jump},
    .slot_fields = {{4, R_AARCH64_ADR_PREL_PG_HI21, 0}, {8, R_AARCH64_ADD_ABS_LO12_NC, 0}},
    .slot_jump_assembly = "hint 34; adrp x16, @; add x16, x16, :lo12:@; ldr x17, [x16]; br x17",
    .jump = jump,
    .jump_relocation = R_AARCH64_JUMP26,
    .jump_field_size = 4,
    .jump_addend = 0,
    .jump_assembly = "hint 34; b", // bti c, in a spelling that any assembler takes
    .protection_property = GNU_PROPERTY_AARCH64_FEATURE_1_AND,
    .protection_features =
        GNU_PROPERTY_AARCH64_FEATURE_1_BTI | GNU_PROPERTY_AARCH64_FEATURE_1_PAC | FEATURE_GCS,
    .protection_option = "-mbranch-protection=standard",
    .is_device_stub = is_device_stub,
    .only_returns = only_returns,
    // Code reaches 4 GB, but the tables for unwinding do not.
    .reach = 1ULL << 31,
};

// Reads a fatbin, NVIDIA's container for GPU code.
#pragma once

#include "base/bytes.h"
#include "format/gpu/arch.h"

// No fatbin has the last, which is LLVM's IR from clang; see offload.c.
typedef enum { CODE_PTX = 1, CODE_MACHINE = 2, CODE_LTO = 8, CODE_BITCODE = 1 << 16 } CodeKind;
typedef enum { PACKING_NONE, PACKING_LZ4, PACKING_ZSTD } Packing;
enum { FLAG_LZ4 = 0x2000, FLAG_ZSTD = 0x8000 }; // of an entry

typedef struct {
  CodeKind kind;
  Arch arch;
  // Of the format, and for PTX of the instruction set. For bitcode, the first is LLVM's major
  // version, and the second is the PTX that it is to become, as in 88 for 8.8.
  unsigned major, minor;
  bool is_debug;
  Packing packing;
  uint64_t offset, size;             // of the stored bytes, from the start of the fatbin
  uint64_t unpacked_size;            // of those bytes
  uint64_t part_offset, full_size;   // the code within them: all, unless the entry is concatenated
  uint64_t entry_offset, entry_size; // with its header and padding
} Code;

typedef VEC(const Code *) Codes;

typedef struct {
  uint64_t offset, size; // in the object
  VEC(Code) codes;
  bool has_unknown;    // an entry is of a kind that cudald does not know, and is not among `codes`
  Archs unknown_archs; // those that such entries seem to be for
  const char *damage;  // why its entries cannot be told apart, or NULL
} Fatbin;

typedef VEC(Fatbin) Fatbins;

// Reads the fatbin at the start of `bytes`. False if that sets `damage`.
bool fatbin_parse(Fatbin *fatbin, Bytes bytes);
// Whether the bytes have what starts a fatbin anywhere in them.
bool fatbin_may_be_in(Bytes bytes);
bool fatbin_has(const Fatbin *fatbin, CodeKind kind);
bool fatbin_is_debug(const Fatbin *fatbin);
// The options that the compiler has left for whatever compiles the code further.
Bytes fatbin_options(Bytes fatbin, const Code *code);
// One form of the code, unpacked into memory that the caller frees. `data` is NULL on damage.
Bytes fatbin_unpack(Bytes fatbin, const Code *code);

// Whether it shares a concatenated entry with other forms.
static inline bool code_is_part(const Code *code) {
  return code->full_size != code->unpacked_size;
}
// Its share of the stored bytes.
uint64_t code_stored_size(const Code *code);
// "sm_90", "compute_90", "lto_90" or "llvm_90".
const char *code_name(const Code *code);
// The name of each form once, and the same as a text: "sm_80, sm_90, compute_90".
Strings fatbin_form_names(const Fatbin *fatbin);
const char *fatbin_forms(const Fatbin *fatbin);

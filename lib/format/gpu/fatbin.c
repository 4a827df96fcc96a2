// A fatbin holds one piece of GPU code in several forms, from which the driver or nvlink picks the
// one that suits: machine code for some architectures, PTX that can be compiled for later ones, and
// IR for link-time optimisation (LTO). It is little-endian, and starts with a header:
//
//    0  u32  magic
//    6  u16  size of this header
//    8  u64  size of the entries that follow
//
// Each entry is a header and a payload:
//
//    0  u16  kind            24  u16  minor version
//    4  u32  header size     26  u16  major version
//    8  u64  payload size    28  u32  architecture
//   16  u32  packed size     40  u64  flags
//   20  u32  see below       56  u64  unpacked size
//
// The number at 20, unless it is 0, is the place in the header of two more: the place and the size
// of a text of options.
//
// The flags say whether the payload is packed with LZ4 or zstd. It is padded to a round size, so
// the header of a packed one also gives the exact number of bytes to unpack.
//
// nvcc -concat lays several forms end to end and packs them as one payload. The header of such an
// entry goes on with their number, at 64, and from 72 with a header for each. Those are like any
// other, but have at 4 the form's offset in the unpacked payload. Nothing states their size.
#include "format/gpu/fatbin.h"

#include <lz4.h>
#include <zstd.h>

static const uint32_t magic = 0xba55ed50;

enum { HEADER_SIZE = 16, ENTRY_HEADER_SIZE = 64, LARGEST_UNPACKED_MEGABYTES = 1024 };
enum { CONCATENATED = 0x100, ENTRY_VERSION = 0x101, MOST_PARTS = 256 };
enum { DEBUG = 0x2, SUFFIX_A = 0x100000, SUFFIX_F = 0x200000 };

static Code read_entry(Bytes entry) {
  uint64_t flags = bytes_number(entry, 40, 8);
  Code code = {
      .kind = (CodeKind)bytes_number(entry, 0, 2),
      .arch.number = (unsigned)bytes_number(entry, 28, 4),
      .minor = (unsigned)bytes_number(entry, 24, 2),
      .major = (unsigned)bytes_number(entry, 26, 2),
      .is_debug = flags & DEBUG,
  };
  if (flags & (SUFFIX_A | SUFFIX_F))
    code.arch.suffix = flags & SUFFIX_A ? 'a' : 'f';
  if (flags & (FLAG_LZ4 | FLAG_ZSTD))
    code.packing = flags & FLAG_ZSTD ? PACKING_ZSTD : PACKING_LZ4;
  code.size = code.packing ? bytes_number(entry, 16, 4) : bytes_number(entry, 8, 8);
  code.unpacked_size = code.full_size = code.packing ? bytes_number(entry, 56, 8) : code.size;
  return code;
}

static void add_code(Fatbin *fatbin, Code code) {
  if (code.kind == CODE_PTX || code.kind == CODE_MACHINE || code.kind == CODE_LTO) {
    vec_push(&fatbin->codes, code);
    return;
  }
  fatbin->has_unknown = true;
  if (code.arch.number >= 10 && code.arch.number < 1000)
    archs_add(&fatbin->unknown_archs, code.arch);
}

static void add_parts(Fatbin *fatbin, Code whole, Bytes header) {
  uint64_t count = bytes_number(header, ENTRY_HEADER_SIZE, 4), found = 0;
  for (uint64_t at = ENTRY_HEADER_SIZE + 8; at < header.size && found < MOST_PARTS;) {
    Bytes own = bytes_slice(header, at, ENTRY_HEADER_SIZE);
    Code shown = read_entry(own), part = whole;
    part.kind = shown.kind;
    part.arch = shown.arch;
    part.major = shown.major;
    part.minor = shown.minor;
    part.is_debug = shown.is_debug;
    part.part_offset = bytes_number(own, 4, 4);
    part.full_size = shown.size;
    bool is_header = bytes_number(own, 2, 2) == ENTRY_VERSION && !shown.packing &&
                     part.full_size <= whole.unpacked_size &&
                     part.part_offset <= whole.unpacked_size - part.full_size;
    if (is_header)
      add_code(fatbin, part);
    found += is_header;
    at += is_header ? ENTRY_HEADER_SIZE : 8;
  }
  fatbin->has_unknown |= found != count || !found;
}

static const char *read_entries(Fatbin *fatbin, Bytes bytes) {
  uint64_t at = bytes_number(bytes, 6, 2);
  if (bytes_number(bytes, 0, 4) != magic || at < HEADER_SIZE)
    return "its fatbin has no valid header";
  Bytes entries = bytes_slice(bytes, at, bytes_number(bytes, 8, 8));
  if (!entries.data)
    return "its fatbin claims to be larger than its section";
  fatbin->size = at + entries.size;
  bytes = bytes_slice(bytes, 0, fatbin->size);

  while (at < fatbin->size) {
    Bytes entry = bytes_from(bytes, at);
    uint64_t header_size = bytes_number(entry, 4, 4);
    Bytes payload = bytes_slice(entry, header_size, bytes_number(entry, 8, 8));
    Code code = read_entry(entry);
    if (header_size < ENTRY_HEADER_SIZE || !payload.data || code.size > payload.size)
      return "an entry in its fatbin claims a size that does not fit";
    if (code.packing && code.full_size > (uint64_t)LARGEST_UNPACKED_MEGABYTES << 20)
      return format("an entry in its fatbin claims to unpack to more than the limit of %d MiB",
                    LARGEST_UNPACKED_MEGABYTES);
    code.offset = at + header_size;
    code.entry_offset = at;
    code.entry_size = header_size + payload.size;
    if ((unsigned)code.kind == CONCATENATED)
      add_parts(fatbin, code, bytes_slice(entry, 0, header_size));
    else
      add_code(fatbin, code);
    at += code.entry_size;
  }
  return NULL;
}

bool fatbin_parse(Fatbin *fatbin, Bytes bytes) {
  fatbin->damage = read_entries(fatbin, bytes);
  if (fatbin->damage)
    fatbin->codes.count = 0;
  return !fatbin->damage;
}

bool fatbin_may_be_in(Bytes bytes) {
  return bytes_find(bytes, (Bytes){(const uint8_t *)&magic, sizeof magic}).data;
}

bool fatbin_has(const Fatbin *fatbin, CodeKind kind) {
  return ANY(code, fatbin->codes, code->kind == kind);
}

bool fatbin_is_debug(const Fatbin *fatbin) {
  return ANY(code, fatbin->codes, code->is_debug);
}

Bytes fatbin_options(Bytes fatbin, const Code *code) {
  Bytes header = bytes_slice(fatbin, code->entry_offset, code->offset - code->entry_offset);
  uint64_t at = bytes_number(header, 20, 4);
  if (!at)
    return (Bytes){0};
  return bytes_slice(header, bytes_number(header, at, 4), bytes_number(header, at + 4, 4));
}

// Whether the packed bytes could make that many, asked before the memory is taken.
static bool size_is_credible(Bytes packed, const Code *code) {
  if (code->packing == PACKING_LZ4)
    return packed.size <= INT32_MAX && code->unpacked_size / 255 <= packed.size;
  unsigned long long stated = ZSTD_getFrameContentSize(packed.data, packed.size);
  return stated == code->unpacked_size || stated == ZSTD_CONTENTSIZE_UNKNOWN;
}

Bytes fatbin_unpack(Bytes fatbin, const Code *code) {
  Bytes packed = bytes_slice(fatbin, code->offset, code->size);
  if (!packed.data || (code->packing && !size_is_credible(packed, code)))
    return (Bytes){0};
  if (!code->packing)
    return (Bytes){xmemdup(packed.data + code->part_offset, code->full_size, code->full_size),
                   code->full_size};

  char *full = xmalloc(code->unpacked_size);
  size_t size = code->packing == PACKING_ZSTD
                    ? ZSTD_decompress(full, code->unpacked_size, packed.data, packed.size)
                    : (size_t)LZ4_decompress_safe((const char *)packed.data, full, (int)packed.size,
                                                  (int)code->unpacked_size);
  if (size != code->unpacked_size) {
    free(full);
    return (Bytes){0};
  }
  if (code->part_offset)
    memmove(full, full + code->part_offset, code->full_size);
  return (Bytes){(const uint8_t *)full, code->full_size};
}

uint64_t code_stored_size(const Code *code) {
  return code_is_part(code) ? code->size * code->full_size / code->unpacked_size : code->size;
}

const char *code_name(const Code *code) {
  if (code->kind == CODE_MACHINE)
    return arch_name(code->arch);
  const char *prefix = code->kind == CODE_PTX ? "compute" : code->kind == CODE_LTO ? "lto" : "llvm";
  return format("%s_%s", prefix, arch_digits(code->arch));
}

Strings fatbin_form_names(const Fatbin *fatbin) {
  Strings forms = {0};
  FOR_EACH (code, fatbin->codes)
    strings_add_once(&forms, code_name(code));
  if (fatbin->has_unknown)
    vec_push(&forms, "unknown");
  return forms;
}

const char *fatbin_forms(const Fatbin *fatbin) {
  Strings forms = fatbin_form_names(fatbin);
  return forms.count ? strings_join(forms, ", ") : "no code";
}

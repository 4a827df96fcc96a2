#include "format/gpu/writer.h"

#include <elf.h>
#include <lz4.h>
#include <lz4hc.h>
#include <sys/param.h>
#include <zstd.h>

enum { ENTRIES_SIZE = 8, PAYLOAD_SIZE = 8, PACKED_SIZE = 16, FLAGS = 40, UNPACKED_SIZE = 56 };
enum { ALIGNMENT = 8, LARGEST_REPACKED = 1 << 30 };

Splices fatbin_removals(const Fatbin *fatbin, Codes unwanted) {
  Splices removals = {0};
  if (fatbin->has_unknown)
    return removals;
  FOR_EACH (code, unwanted) {
    bool is_new = !removals.count || vec_last(removals).offset != code->entry_offset;
    if (is_new && ALL(other, fatbin->codes,
                      other->entry_offset != code->entry_offset || vec_contains(unwanted, other)))
      vec_push(&removals, (Splice){code->entry_offset, .size = code->entry_size});
  }
  return removals;
}

Rope fatbin_write(Bytes fatbin, Splices entries) {
  uint64_t size = bytes_number(fatbin, ENTRIES_SIZE, sizeof size);
  Splices all = {0};
  FOR_EACH (entry, entries) {
    size += rope_size(entry->with) - entry->size;
    vec_push(&all, *entry);
  }
  splices_patch(&all, ENTRIES_SIZE, &size, sizeof size);
  Rope rope = splices_apply(all, fatbin);
  free(all.at);
  return rope;
}

Bytes fatbin_join(Bytes first, Bytes second) {
  Fatbin head = {0}, tail = {0};
  Bytes entries =
      bytes_slice(second, bytes_number(second, 6, 2), bytes_number(second, ENTRIES_SIZE, 8));
  if (!entries.data || !fatbin_parse(&head, first) || !fatbin_parse(&tail, second))
    return (Bytes){0};
  Splice end = {head.size, 0, rope_of(entries)};
  return rope_flatten(fatbin_write(bytes_slice(first, 0, head.size), (Splices){&end, 1, 1}));
}

// LTO IR and obfuscated PTX are stored in ways of their own.
bool code_can_be_repacked(const Code *code, Bytes unpacked) {
  if (code_is_part(code) || unpacked.size > LARGEST_REPACKED)
    return false;
  return code->kind == CODE_MACHINE
             ? bytes_start_with(unpacked, ELFMAG)
             : code->kind == CODE_PTX && bytes_find(unpacked, bytes_of_string(".version ")).data;
}

static size_t pack(Bytes unpacked, uint8_t *to, size_t room, Packing packing, int level) {
  const char *from = (const char *)unpacked.data;
  if (packing == PACKING_ZSTD) {
    size_t size = ZSTD_compress(to, room, from, unpacked.size, level);
    return ZSTD_isError(size) ? 0 : size;
  }
  if (packing == PACKING_NONE) {
    memcpy(to, from, unpacked.size);
    return unpacked.size;
  }
  return (size_t)(level ? LZ4_compress_HC(from, (char *)to, (int)unpacked.size, (int)room, level)
                        : LZ4_compress_default(from, (char *)to, (int)unpacked.size, (int)room));
}

static void put_number(uint8_t *entry, size_t offset, uint64_t number, size_t width) {
  memcpy(entry + offset, &number, width);
}

Bytes entry_write(Bytes fatbin, const Code *code, Bytes unpacked, Packing packing, int level) {
  Bytes header = bytes_slice(fatbin, code->entry_offset, code->offset - code->entry_offset);
  size_t room =
      MAX(ZSTD_compressBound(unpacked.size), (size_t)LZ4_compressBound((int)unpacked.size));
  uint8_t *entry = xmalloc(header.size + room + ALIGNMENT);
  bytes_read(header, 0, entry, header.size);
  size_t size = pack(unpacked, entry + header.size, room, packing, level);
  if (!size) // there was room enough, so the library has had no memory
    xmalloc_failed(room);
  size_t padded = roundup(size, (size_t)ALIGNMENT);
  memset(entry + header.size + size, 0, padded - size);

  uint64_t flags = bytes_number(header, FLAGS, 8) & ~(uint64_t)(FLAG_LZ4 | FLAG_ZSTD);
  static const uint64_t flag_of[] = {[PACKING_LZ4] = FLAG_LZ4, [PACKING_ZSTD] = FLAG_ZSTD};
  put_number(entry, FLAGS, flags | flag_of[packing], 8);
  put_number(entry, PAYLOAD_SIZE, padded, 8);
  put_number(entry, PACKED_SIZE, packing ? size : 0, 4);
  put_number(entry, UNPACKED_SIZE, packing ? unpacked.size : 0, 8);
  return (Bytes){xrealloc(entry, header.size + padded), header.size + padded};
}

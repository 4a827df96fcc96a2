#include "format/gpu/receipt.h"

#include "base/hash.h"

static uint64_t digest_of_id(const char *id) {
  return XXH3_64bits(id, strlen(id));
}

static uint64_t digest_as_stored(const char *id, const Code *code, Bytes fatbin) {
  Bytes bytes = bytes_slice(fatbin, code->offset, code->size);
  return XXH3_64bits_withSeed(bytes.data, bytes.size, digest_of_id(id));
}

// It is the same however the code is compressed and padded. IR is never compressed anew.
static uint64_t digest_of_contents(const char *id, const Code *code, Bytes fatbin) {
  if (code->kind == CODE_LTO || code_is_part(code))
    return digest_as_stored(id, code, fatbin);
  Bytes bytes = fatbin_unpack(fatbin, code);
  while (bytes.size && !bytes.data[bytes.size - 1])
    bytes.size--;
  uint64_t digest = XXH3_64bits_withSeed(bytes.data, bytes.size, digest_of_id(id));
  free((void *)bytes.data);
  return digest;
}

void receipt_add(Numbers *receipt, const char *id, const Fatbin *fatbin, Bytes object) {
  Bytes bytes = bytes_from(object, fatbin->offset);
  vec_push(receipt, digest_of_id(id));
  FOR_EACH (code, fatbin->codes) {
    vec_push(receipt, digest_as_stored(id, code, bytes));
    vec_push(receipt, digest_of_contents(id, code, bytes));
  }
}

Numbers receipt_read(const Elf *elf) {
  Bytes bytes = elf_section_named(elf, RECEIPT_SECTION).bytes;
  Numbers receipt = {0};
  uint64_t digest;
  for (size_t at = 0; bytes_read(bytes, at, &digest, sizeof digest); at += sizeof digest)
    vec_push(&receipt, digest);
  vec_sort(receipt, numbers_compare);
  return receipt;
}

static bool lists(Numbers receipt, uint64_t digest) {
  return receipt.count &&
         bsearch(&digest, receipt.at, receipt.count, sizeof digest, numbers_compare);
}

bool receipt_is_outdated(Numbers receipt, const char *id, const Fatbin *fatbin, Bytes object) {
  if (!lists(receipt, digest_of_id(id)))
    return false;
  Bytes bytes = bytes_from(object, fatbin->offset);
  return ANY(code, fatbin->codes,
             !lists(receipt, digest_as_stored(id, code, bytes)) &&
                 !lists(receipt, digest_of_contents(id, code, bytes)));
}

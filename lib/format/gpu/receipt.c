#include "format/gpu/receipt.h"

#include "base/hash.h"

static uint64_t digest_of_id(const char *id) {
  return XXH3_64bits(id, strlen(id));
}

void receipt_add(Numbers *receipt, const char *id, const Fatbin *fatbin, Bytes object) {
  vec_push(receipt, digest_of_id(id));
  FOR_EACH (code, fatbin->codes) {
    Bytes bytes = bytes_slice(object, fatbin->offset + code->offset, code->size);
    vec_push(receipt, XXH3_64bits_withSeed(bytes.data, bytes.size, digest_of_id(id)));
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
  Numbers now = {0};
  receipt_add(&now, id, fatbin, object);
  return !ALL(digest, now, lists(receipt, digest));
}

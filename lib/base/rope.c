#include "base/rope.h"

#include <sys/param.h>

Rope rope_of(Bytes bytes) {
  Rope rope = {0};
  vec_push(&rope, bytes);
  return rope;
}

Rope rope_of_copy(const void *data, size_t size) {
  return rope_of((Bytes){xmemdup(data, size, size), size});
}

uint64_t rope_size(Rope rope) {
  uint64_t size = 0;
  FOR_EACH (piece, rope)
    size += piece->size;
  return size;
}

void rope_write(Rope rope, FILE *file) {
  static const uint8_t zeros[4096];
  FOR_EACH (piece, rope) {
    if (piece->data)
      fwrite(piece->data, 1, piece->size, file);
    for (size_t at = 0; !piece->data && at < piece->size; at += sizeof zeros)
      fwrite(zeros, 1, MIN(sizeof zeros, piece->size - at), file);
  }
}

Bytes rope_flatten(Rope rope) {
  uint8_t *data = xcalloc(rope_size(rope) + 1, 1);
  size_t size = 0;
  FOR_EACH (piece, rope) {
    if (piece->data)
      memcpy(data + size, piece->data, piece->size);
    size += piece->size;
  }
  return (Bytes){data, size};
}

void splices_patch(Splices *splices, uint64_t offset, const void *data, size_t size) {
  vec_push(splices, (Splice){offset, size, rope_of_copy(data, size)});
}

static int by_offset(const void *a, const void *b) {
  return numbers_compare(&((const Splice *)a)->offset, &((const Splice *)b)->offset);
}

Rope splices_apply(Splices splices, Bytes bytes) {
  vec_sort(splices, by_offset);
  Rope rope = {0};
  uint64_t at = 0;
  FOR_EACH (splice, splices) {
    if (splice->offset < at || !bytes_slice(bytes, splice->offset, splice->size).data)
      return (Rope){0};
    vec_push(&rope, bytes_slice(bytes, at, splice->offset - at));
    vec_append(&rope, splice->with);
    at = splice->offset + splice->size;
  }
  vec_push(&rope, bytes_from(bytes, at));
  return rope;
}

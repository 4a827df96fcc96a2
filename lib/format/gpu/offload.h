// clang's new offload driver does not make nvcc's sections. It puts GPU code into a container of
// its own, which also serves OpenMP and HIP, and lists the kernels in a table. The container's
// header has the offset of its first entry at 16, and the entry's second field says which language
// it is. Only the table reaches the output of a link.
#pragma once

#include "base/bytes.h"

#define OFFLOAD_SECTION ".llvm.offloading"
#define OFFLOAD_TABLE_SECTIONS "llvm_offload_entries cuda_offloading_entries"

static inline bool offload_is_cuda(Bytes container) {
  enum { CUDA_OFFLOAD = 2 };
  return bytes_number(container, bytes_number(container, 16, 8) + 2, 2) == CUDA_OFFLOAD;
}

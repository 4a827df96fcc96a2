// Reads what clang's new offload driver puts into a host file, in place of nvcc's sections.
#pragma once

#include "format/elf.h"
#include "format/gpu/fatbin.h"

#define OFFLOAD_SECTION ".llvm.offloading"
#define OFFLOAD_TABLE_SECTIONS "llvm_offload_entries cuda_offloading_entries"
// With a kernel's or variable's name, the weak symbol of its record in the table.
#define OFFLOAD_RECORD_PREFIX ".offloading.entry."
enum { OFFLOAD_OPENMP = 1, OFFLOAD_CUDA = 2 }; // the language of an image or a record

// The CUDA images in that section, as if they were the forms in one fatbin. It has none, and no
// damage, if all are for other languages.
Fatbin offload_read(Bytes section);
// Parts the images of the sources that `ld -r` has merged.
Fatbins offload_part_sources(const Fatbin *all, Bytes section);

typedef struct {
  bool is_present;
  Names names; // of CUDA's kernels and variables
} OffloadTable;

// The table in a program or a shared library.
OffloadTable offload_read_table(const Elf *elf);

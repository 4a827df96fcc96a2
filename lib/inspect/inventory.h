// All the GPU code in one file.
#pragma once

#include "input/cuda.h"

// format/gpu/cuda_elf.c explains the three.
typedef enum { ROLE_PROGRAM, ROLE_IMAGE, ROLE_MODULE } Role;

typedef struct {
  const Input *holder; // the file, or a member of it
  Fatbin fatbin;
} Piece;

// The fatbins that have one role and the same forms of code, and so run on the same GPUs.
typedef struct {
  Role role;
  const char *forms;
  VEC(Piece) pieces;
  Names kernels;         // the first few
  const Input *holder;   // of the first kernel, or else of the first piece
  struct Census *census; // see `batch_census`
} Batch;

// All the kernels of a batch.
typedef struct Census {
  size_t kernels;
  Name largest;
  uint64_t largest_size; // of its machine code; 0 for PTX
  const Input *holder;   // of the largest
} Census;

// How much there is of one form, such as sm_90.
typedef struct {
  Code form;
  size_t count;
  uint64_t bytes; // as stored
} FormTotal;

typedef struct {
  Input *file;
  bool is_linked;              // it is a program or a shared library
  const struct Family *family; // if it is one of NVIDIA's libraries, under whatever name
  unsigned static_runtime;     // the major version of the runtime that is linked into it, or 0
  VEC(Batch *) batches;
  VEC(FormTotal) totals;
  Release release, ptx_release; // the newest that compiled any of it, and any of its PTX
  bool has_zstd, has_unread;    // the last if some code is of a kind that cudald does not know
  bool has_concatenated;        // entries that the driver itself must read
  bool has_clangs_kernels;      // in the table of a linked file
  const char *damage;           // why it cannot be read, or NULL
} Inventory;

typedef VEC(const Inventory *) Inventories;

const Inventory *inventory_read(Input *file);
// Reads each file once, under whatever names it is asked for.
const Inventory *inventory_of(Input *file);
bool inventory_has(const Inventory *inventory, Role role);
// Unpacks one form of each piece, the first time that it is asked for.
const Census *batch_census(const Batch *batch);

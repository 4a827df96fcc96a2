// SPDX-License-Identifier: 0BSD
//
// Permission to use, copy, modify, and/or distribute this software for any purpose with or without
// fee is hereby granted.
//
// THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES WITH REGARD TO THIS
// SOFTWARE INCLUDING ALL IMPLIED WARRANTIES OF MERCHANTABILITY AND FITNESS. IN NO EVENT SHALL THE
// AUTHOR BE LIABLE FOR ANY SPECIAL, DIRECT, INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES
// WHATSOEVER RESULTING FROM LOSS OF USE, DATA OR PROFITS, WHETHER IN AN ACTION OF CONTRACT,
// NEGLIGENCE OR OTHER TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE USE OR PERFORMANCE
// OF THIS SOFTWARE.
//
// This file is not part of cudald's own program. It is compiled apart and linked into the user's,
// where that has objects from clang's new offload driver.
//
// Those have no constructors. Each adds records for its kernels and variables to a section, which
// the linker joins into one table. This file acts for them all as one module from nvcc would: it
// reports to its registrar, with a callback that registers whatever the table lists.

#include <stddef.h>
#include <stdint.h>

#ifndef MODULE_ID
#define MODULE_ID _cudald_clang
#endif
#define PASTE(prefix, id) prefix##id
#define WITH_ID(prefix, id) PASTE(prefix, id)
#define WRAPPER WITH_ID(__fatbinwrap, MODULE_ID)
#define REGISTRAR WITH_ID(__cudaRegisterLinkedBinary, MODULE_ID)

// Of clang 19.
typedef struct {
  void *address;
  const char *name;
  size_t size;
  int32_t flags, dimensions;
} OldRecord;

// From clang 20 on. The first word tells the two apart, and OpenMP may share the table.
typedef struct {
  uint64_t zero;
  uint16_t version, language;
  int32_t flags;
  void *address;
  const char *name;
  size_t size;
  uint64_t dimensions;
  void *unused;
} Record;

enum { LANGUAGE_CUDA = 2 };
enum {
  VARIABLE = 0,
  SURFACE = 2,
  TEXTURE = 3,
  KIND = 7,
  EXTERN = 8,
  CONSTANT = 16,
  NORMALIZED = 32
};

typedef struct {
  int magic, version;
  const void *fatbin, *modules;
} Wrapper;

void __cudaRegisterFunction(void **image, const void *stub, const char *name, const char *again,
                            int most_threads, void *, void *, void *, void *, void *);
void __cudaRegisterVar(void **image, void *shadow, const char *name, const char *again,
                       int is_extern, size_t size, int is_constant, int is_global);
// CUDA 12 removed these, along with the kinds of variable that they are for.
__attribute__((weak)) void __cudaRegisterSurface(void **image, const void *shadow, const char *name,
                                                 const char *again, int dimensions, int is_extern);
__attribute__((weak)) void __cudaRegisterTexture(void **image, const void *shadow, const char *name,
                                                 const char *again, int dimensions,
                                                 int is_normalized, int is_extern);

// Hidden, so that each shared library walks its own tables.
#pragma GCC visibility push(hidden)
__attribute__((weak)) extern const char __start_cuda_offloading_entries[],
    __stop_cuda_offloading_entries[], __start_llvm_offload_entries[], __stop_llvm_offload_entries[];
void REGISTRAR(void (*callback)(void **image), const Wrapper *module, const char *id,
               void (*keep)(void *));

// The commands of --explain link a copy of this file for each module.
__attribute__((weak)) int __cudald_has_walked;

// The modules leave no code for the driver to fall back on, so the fatbin is only a header. It
// lies among those of nvcc's modules, where it tells --inspect as much.
__attribute__((section("__nv_relfatbin"))) static const uint64_t empty_fatbin[] = {
    0x00100001ba55ed50, 0};
const Wrapper WRAPPER = {0x466243b1, 1, empty_fatbin, NULL};
#pragma GCC visibility pop

static void register_one(void **image, OldRecord record) {
  const char *name = record.name;
  int kind = record.flags & KIND, is_extern = !!(record.flags & EXTERN);
  if (!record.size)
    __cudaRegisterFunction(image, record.address, name, name, -1, NULL, NULL, NULL, NULL, NULL);
  else if (kind == VARIABLE)
    __cudaRegisterVar(image, record.address, name, name, is_extern, record.size,
                      !!(record.flags & CONSTANT), 0);
  else if (kind == SURFACE && __cudaRegisterSurface)
    __cudaRegisterSurface(image, record.address, name, name, record.dimensions, is_extern);
  else if (kind == TEXTURE && __cudaRegisterTexture)
    __cudaRegisterTexture(image, record.address, name, name, record.dimensions,
                          !!(record.flags & NORMALIZED), is_extern);
}

static void walk(void **image, const char *at, const char *end) {
  while (at < end) {
    const Record *record = (const Record *)at;
    if (record->zero)
      register_one(image, *(const OldRecord *)at);
    else if (record->language == LANGUAGE_CUDA)
      register_one(image, (OldRecord){record->address, record->name, record->size, record->flags,
                                      (int32_t)record->dimensions});
    at += record->zero ? sizeof(OldRecord) : sizeof(Record);
  }
}

static void register_all(void **image) {
  if (__cudald_has_walked++)
    return;
  walk(image, __start_cuda_offloading_entries, __stop_cuda_offloading_entries);
  walk(image, __start_llvm_offload_entries, __stop_llvm_offload_entries);
}

static void keep(void *unused) {
  (void)unused;
}

// As early as clang's own, so that the user's constructors can launch kernels.
__attribute__((constructor(101))) static void report(void) {
  REGISTRAR(register_all, &WRAPPER, "", keep);
}

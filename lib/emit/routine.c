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
// This file is not part of cudald's own program. It is compiled ahead of time and linked into the
// user's, beside the object that registration.c writes.
//
// Each module's constructor reports here with a callback, which tells the runtime the names of the
// module's kernels and variables. The callbacks need the handle of the linked image, and the image
// can be registered only with the list of all its modules. So the last one to report does the work.

#include <stddef.h>
#include <stdlib.h>

typedef void Callback(void **image);

typedef struct {
  int magic, version;
  const void *fatbin;
  const void **modules;
} Wrapper;

void **__cudaRegisterFatBinary(const Wrapper *wrapper);
void __cudaRegisterFatBinaryEnd(void **image);
void __cudaUnregisterFatBinary(void **image);

// Hidden, so that each shared library registers its own image.
#pragma GCC visibility push(hidden)
extern const Wrapper __cudald_wrapper;
extern const size_t __cudald_module_count;
extern Callback *__cudald_callbacks[];
void __cudald_register(Callback *callback, const Wrapper *module);
#pragma GCC visibility pop

static size_t reported;
static void **image;

static void unregister(void) {
  __cudaUnregisterFatBinary(image);
}

void __cudald_register(Callback *callback, const Wrapper *module) {
  __cudald_callbacks[reported] = callback;
  __cudald_wrapper.modules[reported] = module->fatbin;
  if (++reported < __cudald_module_count)
    return;
  image = __cudaRegisterFatBinary(&__cudald_wrapper);
  atexit(unregister);
  for (size_t i = 0; i < reported; i++)
    __cudald_callbacks[i](image);
  __cudaRegisterFatBinaryEnd(image);
}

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
// This file is not part of cudald's own program. It is compiled apart, and becomes a part of the
// object that registration.c writes for the user's.
//
// Each module's constructor reports here with a callback, which tells the runtime the names of the
// module's kernels and variables. The callbacks need the handle of the linked image, and the image
// can be registered only with the list of all its modules. So the last one to report does the work.
// It does so for all the images at once, at the moment at which an unsplit link would.

#include <stddef.h>

typedef void Callback(void **image);

typedef struct {
  int magic, version;
  const void *fatbin;
  const void **modules;
} Wrapper;

// A compiler for another CPU may have none of the C library's headers.
int atexit(void (*function)(void));
void **__cudaRegisterFatBinary(const Wrapper *wrapper);
void __cudaRegisterFatBinaryEnd(void **image);
void __cudaUnregisterFatBinary(void **image);

typedef struct {
  size_t reported;
  void **handle;
} State;

// Hidden, so that each shared library registers its own images.
#pragma GCC visibility push(hidden)
extern const Wrapper __cudald_wrappers[];
extern State __cudald_states[];
extern const struct { size_t modules, images; } __cudald_counts;
// The wrappers' lists lie end to end in the first, and each module has the same place in the
// second.
extern const void *__cudald_modules[];
extern Callback *__cudald_callbacks[];
void __cudald_register(Callback *callback, const Wrapper *module, const char *id, unsigned image);
#pragma GCC visibility pop

static size_t reported;

static Callback **callbacks_of(size_t image) {
  return &__cudald_callbacks[__cudald_wrappers[image].modules - __cudald_modules];
}

static void unregister(void) {
  for (size_t i = __cudald_counts.images; i-- > 0;)
    __cudaUnregisterFatBinary(__cudald_states[i].handle);
}

void __cudald_register(Callback *callback, const Wrapper *module, const char *id, unsigned image) {
  (void)id;
  // A library that is opened later may hold a module too, and find an exported registrar.
  if (reported == __cudald_counts.modules)
    return;
  size_t place = __cudald_states[image].reported++;
  callbacks_of(image)[place] = callback;
  __cudald_wrappers[image].modules[place] = module->fatbin;
  if (++reported < __cudald_counts.modules)
    return;
  for (size_t i = 0; i < __cudald_counts.images; i++) {
    State *state = &__cudald_states[i];
    state->handle = __cudaRegisterFatBinary(&__cudald_wrappers[i]);
    for (size_t j = 0; j < state->reported; j++)
      callbacks_of(i)[j](state->handle);
    __cudaRegisterFatBinaryEnd(state->handle);
  }
  atexit(unregister);
}

// What the unit tests share: a check, and device links that are described in memory, so that they
// need no compiler and no toolkit.
#pragma once

#include "device/link.h"

#include <stdio.h>

enum { SKIPPED = 77 };

static int failures;

#define expect_text(found, expected) check_text(found, expected, __FILE__, __LINE__)

static inline void check_text(const char *found, const char *expected, const char *file, int line) {
  if (found && text_equal(found, expected))
    return;
  fprintf(stderr, "%s:%d: '%s' should be '%s'\n", file, line, found ? found : "NULL", expected);
  failures++;
}

static inline Arch arch_of(const char *name) {
  Arch arch;
  if (!arch_parse(name, &arch))
    abort();
  return arch;
}

static inline Archs archs_of(const char *names) {
  Archs archs = {0};
  FOR_EACH (name, text_words(names))
    archs_add(&archs, arch_of(name));
  return archs;
}

static inline DeviceRequest *request_for(Release release) {
  Toolkit toolkit = {.root = "/cuda",
                     .runtime = format("/cuda/libcudart.so.%u", release_major(release)),
                     .knows_release = true,
                     .release = release};
  Catalog catalog = {.toolkit = XDUP(Toolkit, &toolkit)};
  DeviceRequest request = {.catalog = XDUP(Catalog, &catalog), .cpu = cpu, .options.jobs = 1};
  return XDUP(DeviceRequest, &request);
}

// `forms` is a list such as "sm_80 compute_90 lto_90".
static inline Module *add_module(DeviceRequest *request, const char *name, const char *forms) {
  Fatbin fatbin = {0};
  FOR_EACH (form, text_words(forms)) {
    CodeKind kind = *form == 's' ? CODE_MACHINE : *form == 'c' ? CODE_PTX : CODE_LTO;
    vec_push(&fatbin.codes, (Code){kind, .arch = arch_of(form + strcspn(form, "_") + 1)});
  }
  Input *input = input_make(name);
  input->cuda = XCNEW(Cuda);
  Module *module = module_make(input, name, fatbin);
  module->has_read_symbols = module->has_read_ptx = true;
  vec_push(&input->cuda->modules, module);
  vec_push(&request->modules, module);
  return module;
}

static inline void add_symbol(Module *module, const char *name, unsigned flags) {
  vec_push(&module->symbols, (Symbol){name_of(name), flags});
}

// NVIDIA's name spaces and the libraries that serve them. A family only says where to look: the
// exports of the files that are installed decide.
#pragma once

#include "base/text.h"

typedef enum {
  FAMILY_TOOLKIT,  // comes with the toolkit
  FAMILY_BUNDLED,  // comes with the toolkit, but is released and installed by itself too
  FAMILY_SEPARATE, // is installed by itself, often in a system folder
  FAMILY_DRIVER,   // comes with the driver, and is linked through a stub
} FamilyKind;

typedef struct Family {
  const char *title;
  const char *symbols;   // shell patterns
  const char *libraries; // shell patterns, for what follows -l
  const char *package;   // on conda-forge, or NULL if that has none
  FamilyKind kind;
} Family;

extern const Family families[];
extern const size_t family_count;
extern const Family *const family_runtime, *const family_device_runtime, *const family_os_layer;

// Whether it can be installed apart from a toolkit.
static inline bool family_is_apart(const Family *family) {
  return family->kind == FAMILY_BUNDLED || family->kind == FAMILY_SEPARATE;
}

// Each takes NULL, which is neither. A library that comes with the GPU driver is the machine's
// affair, and any other of NVIDIA's is one that a program must bring or be led to.
static inline bool family_comes_with_driver(const Family *family) {
  return family && family->kind == FAMILY_DRIVER;
}

static inline bool family_goes_with_program(const Family *family) {
  return family && !family_comes_with_driver(family);
}

// The family in whose name space a symbol lies, or NULL. The symbol may still be the user's own.
const Family *family_of_symbol(const char *name);
// Whether a symbol is NVIDIA's whatever is installed.
bool symbol_is_known(const char *name);
// These go by the name alone, and give NULL for one that NVIDIA does not use. For a file that is at
// hand, `family_of_input` is surer.
const Family *family_of_library(const char *name);
const Family *family_of_file(const char *path);
// The same for a library that may have been renamed for a wheel. A link cannot take another copy
// in its place, but it behaves as the original does once it is loaded.
const Family *family_of_loaded(const char *path);

// "libnvrtc.so.13" for "libnvrtc-0a1b2c3d.so.13", and any other name as it is.
const char *library_original_name(const char *name);
// "cublas" for "/lib/libcublas.so.13"; NULL if the file is not named like a library.
const char *library_name_of_file(const char *path);
// The same for -lcublas and -l:libcublas.so.13.
const char *library_name_of_option(const char *option);
// The major version in a name such as libcudart.so.12, or 0.
unsigned runtime_major(const char *soname);
// "install cuBLAS: …".
const char *family_install_advice(const Family *family, bool is_static);

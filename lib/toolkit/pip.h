// The packages from which pip installs NVIDIA's libraries, and the frameworks that bring them.
#pragma once

#include "format/gpu/code.h"

typedef enum {
  VERSION_OF_TOOLKIT, // its versions are numbered as the toolkit's
  VERSION_OF_SONAME,  // its major version is that of the library's soname
  VERSION_OTHER,
} Numbering;

typedef struct {
  const char *libraries; // shell patterns, for what follows -l
  const char *name;      // less any -cu12
  const char *extra;     // of the package cuda-toolkit; NULL for one that is released by itself
  const char *folders;   // in the site; for a part of the toolkit, before CUDA 13
  Numbering numbering;
  unsigned sonames[3];    // the number in the soname in CUDA 11, 12 and 13, or 0 for any
  const char *also_needs; // the libraries of the packages that it requires
} PipPackage;

// Each takes a library's soname. The first gives NULL if no package is known to have it.
const PipPackage *pip_package_of(const char *soname);
// The major version of CUDA that the soname shows, or 0.
unsigned pip_major_of(const char *soname);
bool pip_major_suits(const char *soname, unsigned major);
// The version at the end of a soname, such as 13.1, or 0.
Release soname_version(const char *soname);

// The package that a normalised name stands for, or NULL. Sets the major version that it is for,
// or 0 if the name does not tell.
const PipPackage *pip_package_named(const char *name, unsigned *major);
const PipPackage *pip_package_of_extra(const char *extra);
const char *pip_name(const PipPackage *package, unsigned major);
Strings pip_folders(const PipPackage *package, unsigned major);

// A package whose import loads libraries, its own and NVIDIA's, which its extensions then find.
typedef struct {
  const char *name;
  const char *own, *nvidias; // shell patterns, for what follows -l
  const char *name_spaces;   // of C++, as they are mangled
  const char *functions;     // of C
} Framework;

// Each gives NULL if there is none.
const Framework *framework_named(const char *name);
const Framework *framework_of_library(const char *soname);
bool framework_brings(const Framework *framework, const char *soname);
bool framework_may_define(const Framework *framework, const char *symbol);

// The sections and symbols that a CUDA compiler leaves in a host file.
#pragma once

#include "base/text.h"
#include "format/elf.h"

#define WRAPPER_PREFIX "__fatbinwrap"
#define REGISTER_PREFIX "__cudaRegisterLinkedBinary"
// The runtime's functions that are told of a kernel or a variable.
#define ENTITY_REGISTRARS "__cudaRegisterFunction __cudaRegister*Var"
#define MODULE_SECTION "__nv_relfatbin"
#define MODULE_ID_SECTION "__nv_module_id"
#define IMAGE_SECTION ".nv_fatbin"
#define WRAPPER_SECTION ".nvFatBinSegment"
// Sections that list the kernels and variables which the module's own host code names.
#define HOST_REFERENCE_SECTIONS ".nvHR[KDC][IE]"

// The runtime is handed a fatbin in a wrapper. Only that of a device link has `modules`.
//
//   struct { int magic, version; const void *fatbin, **modules; }
enum { WRAPPER_VERSION = 4, WRAPPER_FATBIN = 8, WRAPPER_MODULES = 16, WRAPPER_SIZE = 24 };
enum { WRAPPER_MAGIC = 0x466243b1, LINKED_VERSION = 2 };

// The section of ids has that of each module, and from each device link "def " and the ids of the
// modules that it covers.
typedef struct {
  bool is_present;
  Strings held, covered;
} ModuleIds;

ModuleIds cuda_read_ids(const Elf *elf);
// The two symbols of the module with this id.
Name wrapper_of(const char *id);
Name registrar_of(const char *id);
// Whether a section's name shows that a CUDA compiler made the file.
bool cuda_owns_section(const char *name);

// What a CUDA compiler leaves in a host file.
//
// A whole program (nvcc -c) has a finished fatbin and registers it by itself. A module (nvcc -dc)
// has relocatable code and an id. It defines __fatbinwrap<id>, and its constructor calls
// __cudaRegisterLinkedBinary<id>, which only a device-link object defines. That object holds the
// linked image of the modules it covers. After `ld -r`, one file can be all three.
#pragma once

#include "input/image.h"
#include "input/input.h"

#define WRAPPER_PREFIX "__fatbinwrap"
#define REGISTER_PREFIX "__cudaRegisterLinkedBinary"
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

typedef struct {
  Input *input;
  const char *id;
  Name wrapper, registrar;
  Fatbin fatbin;

  bool has_read_symbols;
  bool is_unreadable; // its fatbin is in order, but the code in it would not unpack or parse
  Symbols symbols;    // see `module_symbols`
} Module;

typedef VEC(Module *) Modules;
typedef VEC(Fatbin) Fatbins;

// A name that device code needs.
typedef struct {
  Name name;
  const Module *caller; // NULL where that is not known, as under LTO
  bool is_variable;
} DeviceReference;

typedef VEC(DeviceReference) DeviceReferences;

typedef struct Cuda {
  Modules modules;
  Fatbins programs;   // of whole programs
  Fatbins images;     // of device links
  Strings covered;    // the ids of the modules in those
  Strings link_order; // the same ids, in the order in which nvlink took the modules
  uint64_t size;      // of all its GPU code
  const char *damage; // why one of its fatbins cannot be read, or NULL
  // Its lists of host references are complete: nvcc made it from one source.
  bool lists_references;
  bool awaits_clang; // it holds code that only clang's own device link can read
} Cuda;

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
// Sets `cuda`.
void cuda_read(Input *input, const Elf *elf);
// Whether a section's name shows that a CUDA compiler made the file.
bool cuda_owns_section(const char *name);
// Whether the object is a device link and nothing else.
bool cuda_is_only_device_link(const Input *input);
// The newest release that any of its code shows.
Release cuda_release(const Input *input);
// The cubins of its device links.
LinkedCubins cuda_linked_cubins(const Input *input);

// Whether a host symbol of the file stands for a kernel or a device variable.
bool cuda_has_entity(Input *input, Name name);
// Whether it is the stub that nvcc puts in the place of a __device__ function.
bool cuda_has_device_stub(const Input *input, Name name);

// The external names of a module's device code, for all its architectures. Where the code is
// opaque, as LTO IR is, they are the host's definitions, which nvcc gives the same names.
Symbols module_symbols(Module *module);
bool module_is_opaque(Module *module);
// Whether its object registers any kernel or variable.
bool module_has_entities(const Module *module);
// Whether it is libcudadevrt, the runtime for kernels that launch kernels.
bool module_id_is_runtime(const char *id);
// Whether nvlink can link it for the target. A module with unknown code is left to nvlink.
bool module_supplies(const Module *module, Arch target);
// "sm_80, sm_90, compute_90".
const char *module_forms(const Module *module);

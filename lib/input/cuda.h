// The GPU code in an input. format/gpu/cuda_elf.c explains modules, whole programs and device
// links.
#pragma once

#include "format/gpu/cuda_elf.h"
#include "format/gpu/image.h"
#include "format/gpu/serve.h"
#include "format/gpu/ties.h"
#include "input/input.h"

typedef struct {
  Input *input;
  const char *id;
  Name wrapper, registrar;
  Fatbin fatbin;

  // What it is, as decided where it is read. A module from nvcc has the first three. One from
  // clang's new driver has none of them, and its id and the two names above are made up.
  bool has_fatbin;       // its forms lie in a real fatbin, and not bare in a section
  bool calls_registrar;  // from a constructor; otherwise a table lists its kernels and variables
  bool has_host_symbols; // for its device functions, by which an archive's index shows it
  bool is_in_output;     // the host link gives the output its wrapper, id and fatbin
  bool lists_its_uses;   // `host_references` has all that its host code names, and no other's
  bool is_runtime;       // it is libcudadevrt, the runtime for kernels that launch kernels
  bool is_redundant;     // it must be registered, but other modules of its file have its code

  bool has_read_symbols;
  bool is_unreadable; // its fatbin is in order, but the code in it would not unpack or parse
  Symbols symbols;    // see `module_symbols`
  SymbolIndex index;  // see `module_symbol`
  Ties ties;          // read along with them
  bool has_read_ptx;
  Symbols ptx_symbols; // see `modules_read_ptx`
  Archs surveyed;      // see `module_read_survey`
} Module;

typedef VEC(Module *) Modules;

// A name that device code needs.
typedef struct {
  Name name;
  const Module *caller; // NULL where that is not known, as under LTO
  bool is_variable;
} DeviceReference;

typedef VEC(DeviceReference) DeviceReferences;

// An entry in one of nvcc's lists of the kernels and variables that a module's host code names. A
// * in it stands for any text, as for all the overloads and instances of a kernel.
typedef struct {
  Name section, entry;
} HostReference;

typedef VEC(HostReference) HostReferences;

typedef struct Cuda {
  Modules modules;       // of an object
  Fatbins programs;      // of whole programs
  Fatbins images;        // of device links
  Strings covered;       // the ids of the modules in those
  Strings link_order;    // the same ids, in the order in which nvlink took them, or the reverse
  Numbers receipt;       // of those that cudald has made; see receipt.h
  Names idle_wrappers;   // see `cuda_has_idle_id`
  Release release;       // see `cuda_release`
  uint64_t size;         // of all its GPU code
  const char *damage;    // why one of its fatbins cannot be read, or NULL
  bool lists_references; // nvcc made it from one source, and listed what its host code names
  bool has_read_open_modules;
  Modules open_modules; // see `shared_open_modules`
  bool has_read_references;
  HostReferences references; // see `host_references`
  bool has_read_registered;
  Names registered;      // see `host_registered`
  bool has_merged;       // one of its modules is redundant
  bool has_marked_stubs; // see `host_may_be_device_stub`
  bool has_table;        // clang's, of kernels and variables
} Cuda;

static inline Modules cuda_modules(const Input *input) {
  return input && input->cuda ? input->cuda->modules : (Modules){0};
}

static inline bool modules_equal(Modules a, Modules b) {
  return a.count == b.count && (!a.count || !memcmp(a.at, b.at, a.count * sizeof *a.at));
}

// A module of nvcc's kind.
Module *module_make(Input *input, const char *id, Fatbin fatbin);
// Each of the modules, under the name of its wrapper.
NameMap modules_by_wrapper(Modules modules);

// Sets `cuda`.
void cuda_read(Input *input, const Elf *elf);
// Whether the object is a device link and nothing else.
bool cuda_is_only_device_link(const Input *input);
// Whether it has the id of a module and no such module. Tile kernels are never device-linked, but
// nvcc -dc gives their object an id all the same.
bool cuda_has_idle_id(const Input *input, Name wrapper);
// Whether the object has kernels, as opposed to only device functions or variables.
bool cuda_registers_kernels(const Input *object);
// One cubin of one of its device links, and all of them.
LinkedCubin cuda_linked_cubin(const Input *input, const Fatbin *image, const Code *code);
LinkedCubins cuda_linked_cubins(const Input *input);

// release.c: the newest release that any of its code shows. In a shared library, only open modules
// count.
Release cuda_release(const Input *input);
// Reads those of many inputs at once, which is quicker.
void cuda_read_releases(Inputs inputs, size_t jobs);

// open_modules.c: the modules of a shared library whose registrars it leaves undefined. None if
// they cannot be told apart.
Modules shared_open_modules(Input *shared);
// The modules of its own device links, even where it hides their names.
Strings shared_covered_ids(const Input *shared);
// classify.c: sets `is_runtime` and `is_redundant` among the modules of one file.
void modules_classify(Modules modules);

// Whether a host symbol of the file stands for a kernel or a device variable.
bool cuda_has_entity(Input *input, Name name);

// The external names of a module's device code, for all its architectures. Where the code is
// opaque, as LTO IR is, they are the host's definitions, which nvcc gives the same names.
Symbols module_symbols(Module *module);
// Reads those of many modules at once, which is quicker.
void modules_read(Modules modules, size_t jobs);
// Sets `ptx_symbols`, and adds to `ties`. PTX for a later GPU may use names that the machine code
// does not.
void modules_read_ptx(Modules modules, size_t jobs);
// The same for the PTX that nvlink has made of its LTO IR, which is empty if that has failed.
void module_read_survey(Module *module, Arch target, Bytes ptx);
// As `module_symbols`, but never the host's: opaque code has those that its surveys have shown.
Symbols module_code_symbols(Module *module);
bool module_code_has(Module *module, Name name);
// The options that its LTO IR was compiled with, as one text.
const char *module_lto_options(const Module *module);
// As `index_find` does.
const Symbol *module_symbol(Module *module, Name name);
bool module_defines(Module *module, Name name);
bool module_is_opaque(Module *module);
// Whether its object registers any kernel or variable.
bool module_has_entities(const Module *module);
// The newest form that can supply the target, or NULL.
const Code *module_code_for(const Module *module, Arch target, Release release);
// For where there is only an id. A user's source may be named so that its id looks the same.
bool module_id_may_be_runtime(const char *id);
// Whether nvlink can link it for the target. A module with unknown code is left to nvlink.
bool module_supplies(const Module *module, Arch target, Release release);

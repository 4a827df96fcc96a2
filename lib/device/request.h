// All that a device link is made from. Whoever fills this in knows about ld lines and host links.
// Nothing in this folder does.
#pragma once

#include "input/cuda.h"
#include "target/cpu.h"
#include "toolkit/library.h"

// What host code does with the kernels and variables of the modules.
typedef struct {
  HostReferences listed;      // those that the modules' own host code names
  const char *why_incomplete; // how something else might name one, or NULL

  // These two matter only to a split, and are otherwise left empty.
  NameSet weak_variables;    // the inline and template variables that host code uses
  const char *why_one_image; // how host code could tell several images from one, or NULL
} HostUses;

// SPLIT_NEEDED makes as few images as can hold the constants.
typedef enum { SPLIT_OFF, SPLIT_NEEDED, SPLIT_AUTO, SPLIT_ALWAYS } SplitChoice;

typedef struct {
  Archs archs,
      gpus; // if the first is empty, the second decides the targets, or else the modules do
  SplitChoice split;
  Strings nvlink_flags;
  const char *cc; // which may name a clang, for bitcode, or a cross compiler
  size_t jobs;
} DeviceOptions;

// Who takes the device link's object.
typedef enum {
  FOR_THIS_LINK,       // cudald's own host link, which has the modules too
  FOR_ANY_LINK,        // any linker, which may find the modules in a shared library
  FOR_ANY_LINK_HIDDEN, // the same, but the modules must be in the output that gets the object
} Recipient;

typedef struct {
  Recipient recipient;
  Modules modules;
  // Each shared library's copy of a module. Where several files have one, `modules` has only the
  // first, but every copy calls the registrar.
  Modules library_modules;
  NameMap pulled;            // by wrapper: the members that only device code needs
  bool calls_device_runtime; // as opposed to only having it among the modules
  Fatbins loose_programs;    // whole programs outside archives, which show what GPUs are wanted
  HostUses uses;
  Catalog *catalog; // the toolkit and its libraries
  const Cpu *cpu;
  DeviceOptions options;
} DeviceRequest;

// Whether the device link's object must make the host linker take the module out of its archive.
static inline bool request_pulls(const DeviceRequest *request, const Module *module) {
  return name_map_get(&request->pulled, module->wrapper) == module;
}

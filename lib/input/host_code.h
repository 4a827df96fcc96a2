// Questions about an input's host code that its symbols alone do not answer.
#pragma once

#include "input/cuda.h"

// Whether the text is among its constants.
bool host_has_string(const Input *input, const char *text);
// Whether a variable that it defines can be written.
bool host_is_writable(const Input *input, Name name);
// Whether an object's instructions use the name, as opposed to a table of virtual functions.
bool host_calls(const Input *object, Name name);
// Whether an object has work to do before main, besides registering its GPU code.
bool host_has_own_constructors(const Input *object);
// The kernels and device variables that the host code uses, as nvcc has listed them.
HostReferences host_references(const Input *object);
bool host_lists_reference(const Input *object, Name name);

// For each __device__ function, nvcc gives the host a stub of the same name, which only exits.
// These are the names that are certain to be such stubs.
Names host_device_stubs(const Input *input);
// The same question for an object, where doubt counts as yes.
bool host_may_be_device_stub(Input *input, Name name);

// unbound.c, for a shared library with GPU code. Those of its functions that are kernels, and that
// it reaches through the loader, as it does unless it was linked with -Bsymbolic.
Names host_unbound_kernels(const Input *shared, Names functions);
bool shared_has_own_runtime(const Input *shared);

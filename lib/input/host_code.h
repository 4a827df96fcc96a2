// Questions about an input's host code that its symbols alone do not answer.
#pragma once

#include "input/input.h"

// Whether the text is among its constants.
bool host_has_string(const Input *input, const char *text);
// Whether a variable that it defines can be written.
bool host_is_writable(const Input *input, Name name);
// Whether an object's instructions use the name, as opposed to a table of virtual functions.
bool host_calls(const Input *object, Name name);
// Whether nvcc has listed the name as a kernel or device variable that the host code uses.
bool host_lists_reference(const Input *object, Name name);

// For each __device__ function, nvcc gives the host a stub of the same name, which only exits.
// These are the names that are certain to be such stubs.
Names host_device_stubs(const Input *input);
// The same question for an object, where doubt counts as yes.
bool host_may_be_device_stub(const Input *input, Name name);

// A module's object has one function that tells the runtime of its kernels and variables. For each,
// it passes the address of a host symbol and the name in the device code. The two names are the
// same as a rule, but not where a class is a template argument, or a type has an abi_tag.
#pragma once

#include "input/cuda.h"

// The global host symbols that the function names, in rising order. None if it cannot be found, as
// in a shared library, an object from clang's new driver, or one that has been stripped.
Names host_registered(const Input *object);
// Those of the variables, given in rising order, that an object's code or data refers to for more
// than to register them. nvcc's own lists also have what only unused inline functions name.
Names host_uses_beyond_registration(const Input *object, Names variables);

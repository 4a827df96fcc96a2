// Whether a file has to do with CUDA, told from little more than its headers.
#pragma once

#include "base/message.h"
#include "format/elf.h"

bool symbol_is_undefined_cuda_name(ElfSymbol symbol);
// Looks at the names of its sections and its undefined symbols. A NULL path shows nothing.
bool file_shows_cuda(const char *path);
bool file_holds_modules(const char *path);
// Whether a program or shared library lists kernels from clang, and has no GPU code at all.
bool file_lost_kernels(const char *path);
Message *warning_of_lost_kernels(const char *name);

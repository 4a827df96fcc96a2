// Whether a file has to do with CUDA, told from little more than its headers.
#pragma once

#include "format/elf.h"

bool symbol_is_open_cuda_name(ElfSymbol symbol);
// Looks at the names of its sections and its undefined symbols. A NULL path shows nothing.
bool file_shows_cuda(const char *path);
bool file_holds_modules(const char *path);

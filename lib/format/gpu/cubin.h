// A cubin is an ELF file, with these flags of NVIDIA's own in a symbol's st_other.
#pragma once

enum { CUBIN_MANAGED = 0x4, CUBIN_KERNEL = 0x10, CUBIN_SHARED = 0x40 };

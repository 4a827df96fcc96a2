// A cubin is an ELF file, with these flags of NVIDIA's own in a symbol's st_other.
#pragma once

enum { CUBIN_MANAGED = 0x4, CUBIN_KERNEL = 0x10, CUBIN_SHARED = 0x40 };
// Two of the lists in its section .nv.callgraph; see ties.c.
enum { GRAPH_DIRECT_CALLS = -1, GRAPH_INDIRECT_CALLS = -3 };

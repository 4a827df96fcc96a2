// Which code serves which GPU. The link, its warnings, `gpus` and --inspect all ask here.
//
// The answer changes with the CUDA release. For what nvlink will link, that is the toolkit's. For
// what a GPU will run, it is the release that made the code. 0 gives what all releases allow.
#pragma once

#include "format/gpu/code.h"

#include <limits.h>

#define ANY_LATER_RELEASE UINT_MAX

// Whether the code is, or can be made into, machine code for the target.
bool code_serves(const Code *code, Arch target, Release release);
// The target that a GPU stands for: it has all the special features of its own architecture.
Arch gpu_as_target(Arch gpu);
// The form that the driver would run on the GPU, or NULL.
const Code *fatbin_choice(const Fatbin *fatbin, Arch gpu, Release release);
// Whether it may be this one. Between sm_90 and sm_90a the choice is the driver's own affair.
bool code_is_chosen(const Fatbin *fatbin, const Code *code, Arch gpu, Release release);
// Whether nvlink, of whatever release, could make machine code for one of the GPUs from it.
bool code_may_supply(const Code *code, Archs gpus);
// Whether the driver would run machine code for this architecture on the GPU.
bool arch_runs_on(Arch arch, Arch gpu, Release release);

// The name under which a release links the code for an architecture.
Arch arch_as_linked(Arch arch, Release release);
// False if every release gives the same answers for the architecture, as for most.
bool arch_depends_on_release(Arch arch);
// Whether the code is a path that the host chooses for certain GPUs, which need not include this
// one. Code with a suffix, as in sm_90a, uses features that no other GPU has. So this holds if all
// the machine code has one, or if some has and all of it is for newer GPUs.
bool fatbin_is_for_chosen_gpus(const Fatbin *fatbin, Arch gpu);

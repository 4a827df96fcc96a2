#!/usr/bin/env bash
# The linker finds a system's copy by itself. That stands in a sound line, and in no other.
. "$(dirname "$0")/../common.bash"

calls ncclGetVersion
env -u LIBRARY_PATH cc calls.o -lnccl 2>/dev/null || skip "the system has no NCCL"
environment v
export VIRTUAL_ENV=$work/v
wheel_library "$site/nvidia/nccl/lib/libnccl.so.2" 'void ncclGetVersion(void) {}'
leaves_alone cc calls.o -lnccl
calls ncclGetVersion cudaFree
links calls.o -lnccl
loads app libnccl "$site/nvidia/nccl/lib"

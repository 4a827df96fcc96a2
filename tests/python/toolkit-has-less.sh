#!/usr/bin/env bash
# What the toolkit lacks comes from a wheel for the same major version, and from no other.
. "$(dirname "$0")/../common.bash"

mkdir -p kit/lib64
cp -sL "$lib"/libcudart* kit/lib64
environment v
export CUDA_HOME=$work/kit VIRTUAL_ENV=$work/v
calls nppGetLibVersion
wheel_library "$site/nvidia/cu1/lib/libnppc.so.1" 'void nppGetLibVersion(void) {}'
refuses calls.o
wheel_library "$site/nvidia/cu$major/lib/libnppc.so.$major" 'void nppGetLibVersion(void) {}'
links calls.o
loads app libnppc "$site/nvidia/cu$major/lib"

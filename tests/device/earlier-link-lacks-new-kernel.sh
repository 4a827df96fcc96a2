#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

kernels='__global__ void one(int *p) { *p = 1; } __global__ void two(int *p) { *p = 2; } __global__ void idle() {}'
compile main.cu "$kernels int main() { one<<<1, 1>>>(0); }" -rdc=true
nvcc_dlink dlink.o main.o
touch -d '1 hour ago' dlink.o
compile main.cu "$kernels int main() { one<<<1, 1>>>(0); two<<<1, 1>>>(0); }" -rdc=true
links main.o dlink.o
says 'replaced the device link'
has_code 90 two

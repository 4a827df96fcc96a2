#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

compile main.cc 'int triple(int); int main() { return triple(1) - 3; }'
for options in '-dc -O0' '-dc -O3' '-c -Xcompiler -O2,-fno-plt' '-c -O2 -Xcompiler -fno-omit-frame-pointer'; do
  # shellcheck disable=SC2086
  compile gpu.cu '__device__ int triple(int x) { return 3 * x; }' $options
  links main.o gpu.o
  says 'calls the __device__ function triple(int) [allow=device-function]' 'main.o calls it' '__host__ __device__ in gpu.cu'
  not ./app
done
links -shared gpu.o -o libgpu.so
links main.o -L. -lgpu
says device-function libgpu.so

compile gpu.cu '__host__ __device__ int triple(int x) { return 3 * x; } void stop() { exit(1); }' -dc
compile stop.cc 'void stop(); void never() { stop(); }'
links main.o gpu.o stop.o
is_quiet
./app

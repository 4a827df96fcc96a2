#!/usr/bin/env bash
# nvlink knows only the uses in its own modules, and under their device names.
. "$(dirname "$0")/../common.bash"

compile main.c 'int main() {}'
launcher='__global__ void other() {} void launch() { other<<<1, 1>>>(); }'
keeps() { [[ $(python3 "$tests/tools/gpu_code.py" app | grep -c " $2") == "$1" ]] || fail "expected $1 of $2"; }

# One weak host function launches both copies of a template kernel.
weak_kernel() {
  local options=() template='template <class T> __global__ void fill(T *cell) { *cell = 42; }'
  ((major < 13)) || options=(-static-global-template-stub=false)
  compile module.cu "$template template __global__ void fill<int>(int *); $launcher" -rdc=true
  compile whole.cu "$template void use() { fill<int><<<1, 1>>>(0); }" "${options[@]}"
  links main.o module.o
  keeps 0 _Z4fill
  for order in 'module.o whole.o' 'whole.o module.o'; do
    # shellcheck disable=SC2086
    links main.o $order
    keeps 2 _Z4fill
  done
}

# The output says what it exports, however the line has asked for that.
visible=()
((major < 13)) || visible=(-device-entity-has-hidden-visibility=false)
compile plugged.cu "extern \"C\" __global__ void for_plugin() {} $launcher" -rdc=true "${visible[@]}"
links main.o plugged.o
keeps 0 for_plugin
links main.o plugged.o -Wl,--export-dyn
is_quiet
keeps 1 for_plugin

# Plain C++ names a kernel as the host compiler does.
tile='struct Tile { int size, stages; }; template <Tile T>'
compile tiled.cu "$tile __global__ void tiled() {} template __global__ void tiled<Tile{64, 0}>(); $launcher" -rdc=true -std=c++20
compile user.cpp "$tile void tiled(); void (*address)() = tiled<Tile{64, 0}>;" -std=c++20
links main.o tiled.o user.o
keeps 1 _Z5tiled

with_each_toolkit weak_kernel

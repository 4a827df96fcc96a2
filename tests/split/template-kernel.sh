#!/usr/bin/env bash
# The runtime may take either copy, so pruning must leave both, though one module launches it.
. "$(dirname "$0")/../common.bash"

fixtures main_both
template='template <int N> __global__ void store(int *cell) { *cell = N; }'
options=(-rdc=true -I"$sources")
probe first "$template template __global__ void store<42>(int *);" '*cell = 42'
compile second.cu "#include \"check.h\"
  $template
  extern \"C\" int second() { return expect([](int *cell) { store<42><<<1, 1>>>(cell); }, 0, 42); }" "${options[@]}"
for order in 'first.o second.o' 'second.o first.o'; do
  # shellcheck disable=SC2086
  links --cudald-split=always main_both.o $order
  has_images 2
  [[ $(python3 "$tests/tools/gpu_code.py" app | grep -c ' _Z5store') == 2 ]]
  starts
done

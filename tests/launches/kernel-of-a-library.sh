#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

visible=()
((major < 13)) || visible=(--device-entity-has-hidden-visibility=false)
for linkage in '' 'extern "C"'; do
  compile far.cu "$linkage __global__ void far(int *p) { *p = 42; } $linkage int near() { return puts(__func__); }" -include cstdio "${visible[@]}"
  compile main.cu "#include \"check.h\"
    $linkage __global__ void far(int *); $linkage int near();
    int main() { near(); return expect([](int *p) { far<<<1, 1>>>(p); }, 1, 42); }" -I"$sources" "${visible[@]}"
  links -shared far.o -o libfar.so
  links main.o -L. -lfar
  says 'is behind another CUDA runtime, in ./libfar.so [allow=separate-runtime]' 'both ./libfar.so and'
  not grep -q near messages
  links -shared far.o -o libfar.so "$(advice '--cudald-[a-z=]*')"
  leaves_alone c++ main.o -L. -lfar -L"$lib" -lcudart_static
  says 'fix: link this output with the shared runtime'
  links main.o -L. -lfar
  is_quiet
  launches far
done

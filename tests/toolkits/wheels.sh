#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_extra wheels-13
needs_extra wheels-12
[[ $release == 12.* || $release == 13.0 ]] || skip "the wheels are older than the toolkit"
fixtures main caller_lto callee_lto
in_venv() {
  mkdir -p "$1/lib/python3"
  ln -sfn "$extras/$1" "$1/lib/python3/site-packages"
  env -i ASAN_OPTIONS="$ASAN_OPTIONS" PATH=/usr/bin VIRTUAL_ENV="$work/$1" "$prefix/bin/cudald" "${@:2}" -o app
}
calls nvrtcVersion cudaFree
for wheels in wheels-12 wheels-13; do
  in_venv $wheels calls.o --cudald-runtime=shared
  for name in cudart nvrtc; do ldd app | contains "$wheels/.*/nvidia/.*lib$name\.so"; done
  ./app
done
needs_cuda_13
in_venv wheels-13 main.o caller_lto.o callee_lto.o
launches apply_first

#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_library cublas
nvidia_library gone/libcublas.so.11 'int cublasCreate_v2(void *p) { return 0; }'
user() { shared_library libuser.so 'int user(int n) { return n > 1 && cublasCreate_v2(0); }' "$@" -lcublas; }
user -Lgone
rm -r gone
compile main.c 'int main(int count) { return user(count); }'
for linker in $(linkers); do
  cudald "-fuse-ld=$linker" main.o -L. -luser -Wl,-rpath,"$work" -o app 2>messages || true
  says 'will not find libcublas.so.11' libuser.so "has libcublas.so.$major" 'fix: rebuild'
done
user -L"$lib" -Wl,-rpath,"$lib"
links main.o -L. -luser -Wl,-rpath,"$work"
is_quiet
./app

#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs clang
fixtures main whole
compile user.cpp 'int parse(int); int use() { return parse(1); }'
echo 'int parse(int number) { return number; }' >parse.cpp
for linker in $(linkers); do
  for system in x86_64-pc-windows-msvc:Windows x86_64-apple-macos:macOS; do
    clang --target="${system%:*}" -c parse.cpp -o parse.o
    rm -f libparse.a
    archive libparse.a parse.o 2>/dev/null
    for input in parse.o libparse.a; do
      refuses -fuse-ld="$linker" main.o whole.o user.o $input
      says $input "for ${system#*:}"
    done
  done
  printf 'version https://git-lfs.github.com/spec/v1\r\noid sha256:%064d\r\nsize 9\r\n' 1 >libparse.a
  refuses -fuse-ld="$linker" main.o whole.o user.o -L. -lparse
  says libparse.a 'git lfs pull'
done
printf libparse.so.1 >libparse.so
refuses main.o whole.o user.o ./libparse.so
says 'saved as text'

refuses -shared user.o libparse.a
not grep -q cudald: messages
c++ -c parse.cpp
links main.o whole.o user.o parse.o

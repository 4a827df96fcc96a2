#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_extra clang
fixtures main whole
declaration='template <class T, typename std::enable_if<sizeof(T) == 4, int>::type = 0> T twice(T);'
compile user.cu "#include <type_traits>
  $declaration int use() { return twice(1); }"
cat >twice.cpp <<<"namespace std { template <bool, class T> struct enable_if {}; template <class T> struct enable_if<true, T> { using type = T; }; }
  template <class T, typename std::enable_if<sizeof(T) == 4, int>::type> T twice(T value) { return 2 * value; }
  template int twice<int, 0>(int);"
define() {
  "$extras/clang/bin/clang++" -fPIC -c twice.cpp "$@"
  archive libtwice.a twice.o
}
define
for linker in $(linkers); do
  refuses -fuse-ld="$linker" main.o whole.o user.o libtwice.a
  says user.o 'mangled otherwise in libtwice.a(twice.o)'
done
links -shared user.o libtwice.a
says '[allow=undefined-name]'
define "$(advice '-fclang-abi-compat=[0-9]+')"
links main.o whole.o user.o libtwice.a
is_quiet

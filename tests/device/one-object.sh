#!/usr/bin/env bash
# A device link comes out as one object, whose only global names are its modules' registrars.
. "$(dirname "$0")/../common.bash"

for name in first second; do
  probe $name '' '*cell = 42'
  compile main.c "int $name(void); int main(void) { return $name(); }"
  # shellcheck disable=SC2016
  fake_ld 'for word; do case ${word##*/} in cudald-*.o) cp "$word" made-${word##*/};; esac; done; exec $real "$@"'
  links -Bfake main.o $name.o
  [[ $(echo made-*) == made-cudald-image.o ]] || fail "the link made $(echo made-*)"
  mv made-cudald-image.o $name-link.o
  nm -g --defined-only $name-link.o >names
  not grep -v __cudaRegisterLinkedBinary_ names
done

compile main.c 'int first(void), second(void); int main(void) { int status = first(); return status ? status : second(); }'
c++ main.o {first,second}{,-link}.o -L"$lib" -lcudart_static -o app
launches first_kernel second_kernel

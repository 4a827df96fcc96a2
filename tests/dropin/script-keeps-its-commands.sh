#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main whole
compile extra.c 'int extra;'
archive libextra.a extra.o
mkdir board common
# The included script has the name of the one that includes it.
ld --verbose | sed '1,/^=====/d; /^=====/d; s/0x400000/0x800000/g' >common/link.ld
echo 'INPUT(-lcudart_static whole.o) # of the layout' >>common/link.ld
echo 'EXTERN(extra) marker = 0x1234; INCLUDE link.ld GROUP(-lextra)' >board/link.ld
line=(-no-pie -L. -Lcommon main.o '-Wl,-T,board/link.ld')
toolkit_tree kit lib64
export CUDALD_TOOLKIT=$work/kit
check() {
  nm app | contains '^0*1234 A marker'
  nm app | contains ' extra$'
  readelf -l app | contains 'LOAD.* 0x0*800000 '
  launches apply_first
}
links "${line[@]}"
check
rm app
cudald --explain "${line[@]}" -o app | sh -e
check

#!/usr/bin/env bash
# From a git URL and from the wheel, with no Python on the path of a link.
. "$(dirname "$0")/../common.bash"

needs git cmake
needs_library cusparse
use_wheelhouse
[[ $CUDALD_TEST_BUILD && -d $root/.git ]] || skip "there is no checkout to build"
environment from-git
pip_in from-git install "git+file://$root"
"$root/scripts/wheel" wheels
[[ $(echo wheels/*) == wheels/cudald-*-py3-none-manylinux_2_28_x86_64.whl ]]
environment from-wheel
pip_in from-wheel install wheels/*.whl
mv from-wheel moved
fixtures nested
for installed in "$work/from-git" "$work/moved"; do
  for name in bin/{cudald,cudald++,ld.cudald} libexec/cudald/{ld,search/collect2}; do
    [[ $(head -c 4 "$installed/$name") == $'\177ELF' ]]
  done
  [[ -s $installed/share/cudald/toolchain.cmake ]]
  "$installed/bin/ld.cudald" -v | contains GNU
  "$installed/bin/cudald" --run cc "$sources/main.c" nested.o -o app
  launches outer_first
  (links_the_examples "$installed")
done

#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs cpack dpkg-deb cmake
needs_library cusparse
[[ $CUDALD_TEST_BUILD ]] || skip "there is no build tree"
cpack --config "$CUDALD_TEST_BUILD/CPackConfig.cmake" -B packages
dpkg-deb -x packages/*.deb deb
mkdir tarball
tar -xf packages/*.tar.gz -C tarball --strip-components=1
for installed in "$work/deb/usr" "$work/tarball"; do
  [[ -s $installed/share/man/man1/cudald.1 && -s $installed/share/bash-completion/completions/cudald ]]
  links_the_examples "$installed"
done

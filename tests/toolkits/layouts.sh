#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main nested
check() {
  links --cudald-toolkit="$1" --cudald-runtime=shared main.o nested.o
  [[ $(run_path) == "$work/$2" ]] || fail "$1 gave the run path $(run_path)"
  starts
}
toolkit_tree installer targets/x86_64-linux/lib
ln -s targets/x86_64-linux/lib installer/lib64
check installer installer/targets/x86_64-linux/lib

toolkit_tree site/nvidia/cu13 lib
find site -name '*.so' -delete
check site/nvidia site/nvidia/cu13/lib

toolkit_tree debian/usr lib/x86_64-linux-gnu
mkdir -p debian/usr/lib/nvidia-cuda-toolkit/bin
check debian/usr/lib/nvidia-cuda-toolkit debian/usr/lib/x86_64-linux-gnu

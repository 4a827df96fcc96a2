#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

for question in --version -v -dumpmachine -print-prog-name=ld -print-search-dirs; do
  diff <(cc "$question" 2>&1 | grep -v COLLECT_GCC) <(cudald "$question" 2>&1 | grep -v COLLECT_GCC)
done
diff <(ld --version) <(ld.cudald --version)
diff <(cc -E "$sources/main.c") <(cudald -E "$sources/main.c")
cc -g -c "$sources/main.c" -o want.o
cudald -g -c "$sources/main.c" --cudald-arch=sm_90
cmp want.o main.o

#!/usr/bin/env bash
# Which code serves which target depends on the toolkit's release.
. "$(dirname "$0")/../common.bash"

needs_extra cuda-12
compile main.c 'int entry(void); int main(void) { return entry(); }'
own=$cuda
own_release=$release
use_toolkit "$extras/cuda-12/bin"
probe entry '' '*cell = 42' -gencode=arch=compute_101,code=sm_101
if [[ $own_release == 13.[01] ]]; then
  links main.o entry.o --cudald-toolkit="$own"
  says 'dropped the target sm_101'
fi
use_newest_toolkit
links main.o entry.o --cudald-toolkit="$cuda"
has_code 110 entry_kernel

nvcc -dc -gencode=arch=compute_80,code=sm_80 -I"$sources" entry.cu
links main.o entry.o --cudald-gpus=sm_87
is_quiet
has_code 87 entry_kernel

#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

if [[ ! -e $lib/libcufft_static.a ]]; then
  needs_extra cuda-12
  use_toolkit "$extras/cuda-12/bin"
fi
fixtures main fft
links main.o fft.o
is_quiet
not depends_on cufft
has_code 90 load_tripled
starts

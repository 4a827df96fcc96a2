#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures whole
for name in dgemm_ fftw_execute curl_easy_init cudaMyOwnHelper; do
  calls "$name"
  refuses calls.o whole.o
  not grep cudald messages
done

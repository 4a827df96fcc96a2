#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs ccache
export CCACHE_DIR=$work/ccache
printf '#include <cudss.h>\nint main(void) { return VERSION; }\n' >main.c
for version in 1 2; do
  mkdir -p kit$version/include
  ln -s "$lib" kit$version/lib64
  echo "#define VERSION $version" >kit$version/include/cudss.h
done
# ccache does not trust files that have only just been written.
touch -d '1 hour ago' main.c kit?/include/cudss.h

for version in 1 2; do
  CUDA_HOME=$work/kit$version ccache cudald -c main.c
  cc main.o -o app
  status=0
  ./app || status=$?
  ((status == version))
done
CUDA_HOME=$work/kit1 CCACHE_DEPEND=1 not ccache cudald -MD -c main.c 2>messages
says 'under ccache' "-I$work/kit1/include"

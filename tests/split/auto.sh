#!/usr/bin/env bash
# Only if asked, large groups get images of their own, and the tiny ones share one.
. "$(dirname "$0")/../common.bash"

needs_cuda_13
fixtures main alone alone2
links --cudald-split=auto main.o alone.o alone2.o
has_images 1
body=$(for i in {1..40}; do
  echo "__global__ void kAAAAAA_$i(double *p) { *p = pow(*p, $i.5) / sin(p[$i]); }"
done)
echo "$body" >bigAAAAAA.cu
nvcc -dc -gencode=arch=compute_100,code=sm_100 --no-compress bigAAAAAA.cu
python3 "$tests/tools/multiply.py" bigAAAAAA.o 3 big
echo '__global__ void kAAAAAA() {}' >smallAAAAAA.cu
nvcc -dc -gencode=arch=compute_100,code=sm_100 --no-compress smallAAAAAA.cu
python3 "$tests/tools/multiply.py" smallAAAAAA.o 5 small
compile empty.c 'int main() {}'
links empty.o small[01].o big?.o small[234].o
has_images 1
links --cudald-split=auto empty.o small[01].o big?.o small[234].o
has_images 4

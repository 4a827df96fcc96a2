#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main_both
CODE=-gencode=arch=compute_90,code=lto_90
# images COUNT 'declarations' 'first body' 'second body' [OPTION for the second]
images() {
  probe first "$2" "$3" -DFIRST
  probe second "$2" "$4" "${@:5}"
  links --cudald-split=always main_both.o first.o second.o
  has_images "$1"
  launches first_kernel second_kernel
}
images 1 'inline __device__ int &kept() { static int value; return value; }' '*cell = kept() = 42' '*cell = kept()'
images 1 'template <class T> __device__ T kept;' '*cell = kept<int> = 42' '*cell = kept<int>'
images 2 '#include <vector>
  template <class T> __noinline__ __device__ T plus(T x) { return x + 42; }
  static std::vector<int> on_the_host(3);' '*cell = plus(*cell)' '*cell = plus(*cell)'
images 1 'static __noinline__ __device__ int a() { return 42; } static __noinline__ __device__ int b() { return 0; }
  static __device__ int (*choices[])() = {a, b};' '*cell = choices[*cell]()' '*cell = choices[*cell]()'

# nvlink holds every module of an image to the limit that one was compiled with.
images 1 '' '*cell = 42' '*cell = 42' -maxrregcount=32
cudald --explain --cudald-split=always main_both.o first.o second.o | contains 'one image: .*different options'

#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main whole caller callee
mkdir usr
ln -s "$cuda/bin/nvcc" usr
if [[ -e $cuda/bin/nvcc.profile ]]; then
  PATH=$work/usr:$PATH links nvcc -arch=sm_90 main.o caller.o callee.o
  says '[allow=setup]' usr/nvcc
  starts
  PATH=$work/usr:$PATH cudald --doctor >/dev/null 2>messages
  PATH=$(advice '/[^ ]*/bin'):$work/usr:$PATH links nvcc -arch=sm_90 main.o caller.o callee.o
  is_quiet
fi

links nvcc -arch=sm_90 main.o whole.o -Wl,--defsym=marker=1 -pthread
nm app | contains marker
not cudald nvcc -c -fopenmp "$sources/kernel.cu" 2>messages
says '-fopenmp is for the host compiler'
cudald nvcc -w -c "$(advice -Xcompiler)" -fopenmp "$sources/kernel.cu"

rm app
shared_library libpack.so 'int pack;'
refuses nvcc -arch=sm_90 main.o whole.o -Xcompiler=-fPIC,./libpack.so
says libpack.so -Xcompiler
links nvcc -arch=sm_90 main.o whole.o -Xcompiler=-fPIC "$(advice -Xlinker)" ./libpack.so

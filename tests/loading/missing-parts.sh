#!/usr/bin/env bash
# The library is like NVRTC: it has no run path, and opens its part by name.
. "$(dirname "$0")/../common.bash"

opener() { nvidia_library "$1" "void *dlopen(const char *, int); int $2(void) { return !dlopen(\"$3\", 1); }"; }
opener kit/libnvrtc.so.7 nvrtcVersion libnvrtc-builtins.so.7.5
compile main.c 'int main(void) { return nvrtcVersion(); }'
line=(cc main.o -Lkit -lnvrtc "-Wl,-rpath,$work/kit,--enable-new-dtags")
leaves_alone "${line[@]}"
says 'will not find libnvrtc-builtins.so.7.5 [allow=missing-parts]' 'fix: install all of NVRTC'
shared_library kit/libnvrtc-builtins.so.7.5 'int part;'
leaves_alone "${line[@]}"
says 'will not find libnvrtc-builtins.so.7.5'
not ./app
leaves_alone "${line[@]}" "$(advice '-Wl,--disable[a-z-]*')"
is_quiet
./app

opener dnn/libcudnn.so.3 cudnnCreate libcudnn_ops.so.3
compile main.c 'int main(void) { return cudnnCreate(); }'
links cc main.o -Ldnn -lcudnn -Wl,-rpath,"$work/dnn"
says 'libcudnn.so.3 will not find libcudnn_ops.so.3' 'fix: install all of cuDNN'
shared_library dnn/libcudnn_ops.so.3 'int part;'
links -Ldnn -Wl,--as-needed -lcudnn main.o
is_quiet
./app

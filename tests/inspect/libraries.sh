#!/usr/bin/env bash
# A program is no better than the libraries that it loads.
. "$(dirname "$0")/../common.bash"
fixtures main caller_80only callee_80only
links -shared caller_80only.o callee_80only.o -o libgpu.so
nvidia_library own/libcublas.so.99 'int cublasCreate_v2(void) { return 0; }'
# shellcheck disable=SC2016
cc main.o -L. -lgpu -Wl,--no-as-needed -Lown -lcublas -Wl,-rpath,'$ORIGIN' -o app

not cudald --inspect --cudald-gpus=sm_80 app >messages
says 'libcublas.so.99  not found' 'will not start' "libgpu.so        $work, through a run path"
export LD_LIBRARY_PATH=$work/own
cudald --inspect --cudald-gpus=sm_80 app >messages
says "$work/own, through LD_LIBRARY_PATH"
not cudald --inspect --cudald-gpus=sm_90 app >messages
says 'libgpu.so has no code for sm_90'
reports 'not file["code"] and file["runs_on"][0] == "sm_80"
  and [(each["name"], bool(each["code"])) for each in file["libraries"]]
    == [("libgpu.so", True), ("libcublas.so.99", False)]' app

cc main.o -L. -lgpu -o lost
not cudald --inspect lost >messages
says 'will not find libgpu.so'

# The program that loads a library may bring what it lacks.
unset LD_LIBRARY_PATH
shared_library libuser.so 'int use(void) { return cublasCreate_v2(); }' -Lown -lcublas
cudald --inspect libuser.so | contains 'must bring it'

cc -shared caller_80only.o callee_80only.o -o libopen.so
not cudald --inspect --cudald-gpus=sm_80 libopen.so >messages
says 'never device-linked'

#!/usr/bin/env bash
# One library has the device link of the others, which the build leaves open.
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
nvcc_dlink dlink.o caller.o callee.o
rest="-L. -L$lib -lcudart -Wl,-rpath,$lib"
cat >build <<END
c++ -shared callee.o -o libcallee.so $rest
c++ -shared caller.o -o libcaller.so $rest
c++ -shared dlink.o -o libfinal.so -lcaller -lcallee $rest
c++ main.o -Wl,--no-as-needed -lfinal -lcaller -lcallee $rest -o app
END
not cudald --run sh -e build 2>messages
says 'libfinal.so needs the device code of' 'libcallee.so, which is closed'
cudald --run --cudald-device-link=off sh -e build 2>messages
is_quiet
launches apply_first

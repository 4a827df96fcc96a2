#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
printf 'app: main.o libgpu.so\n\tcc -o app main.o -L. -lgpu\nlibgpu.so:\n\tld -shared caller.o callee.o -o libgpu.so\n' >Makefile
cudald --run make -s
launches apply_first
status=0
cudald --run sh -c 'exit 3' || status=$?
((status == 3))

# A signal for cudald is one for the build.
cudald --run sh -c 'trap "exit 4" TERM; touch ready; while sleep 0.05; do :; done' &
until [[ -e ready ]]; do sleep 0.05; done
kill $!
wait $! || status=$?
((status == 4))

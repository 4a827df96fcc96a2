#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee alone callee_whole
refuses -dlink caller.o
says 'twice(int) is not available' 'caller.o calls it'
refuses -dlink caller.o callee_whole.o
says 'compiled as a whole program'
refuses -dlink -arch=sm_80 alone.o
says 'sm_80 was asked for'
refuses -dlink alone.o absent.o
says 'cannot find absent.o'
head -c 200 callee.o >short.o
refuses -dlink alone.o short.o
says short.o
refuses -dlink -arch=sm_90 -maxrregcount=many alone.o
says 'would not take the options'

cp alone.o before.o
not cudald -dlink alone.o -o alone.o 2>messages
says 'also an input'
cmp alone.o before.o

nvcc_shared libclosed.so callee.o
refuses -dlink caller.o libclosed.so
says 'device code is closed'
open_library open callee.o
refuses -dlink caller.o -L. -lopen
says 'leave this step out'
links main.o caller.o -L. -lopen
launches apply_first

nvcc_dlink earlier.o callee.o
rm app
refuses -dlink caller.o callee.o earlier.o
says 'closed inside it'

# One in an archive is not taken, once the new one has defined its names.
archive libearlier.a callee.o earlier.o
links -dlink caller.o libearlier.a -o dlink.o
plain_link main.o caller.o dlink.o libearlier.a
launches apply_first

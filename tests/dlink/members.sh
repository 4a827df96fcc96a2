#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main main_both caller callee alone2
archive libgpu.a callee.o alone2.o

# Only a line with the whole program shows that nothing needs a member.
links -dlink main.o caller.o libgpu.a -o dlink.o
plain_link main.o caller.o dlink.o libgpu.a
launches apply_first
not has_code 90 apply_second
links -dlink caller.o libgpu.a -o dlink.o
plain_link main_both.o caller.o dlink.o libgpu.a
launches apply_first apply_second
compile outer.c 'int inner(void); int main(void) { return inner(); }'
compile inner.c 'int first(void), second(void); int inner(void) { return first() | second(); }'
links -dlink outer.o caller.o libgpu.a -o dlink.o
plain_link outer.o inner.o caller.o dlink.o libgpu.a
launches apply_first apply_second

# After nvcc's device link, this member's constructor runs.
compile signs_up.cu '#include <stdio.h>
  static int is_listed = puts("listed");
  __global__ void listed_kernel() {}' -rdc=true
compile idle.cu '__device__ int idle() { return 1; }' -rdc=true
archive libgpu.a signs_up.o idle.o
links -dlink main.o caller.o libgpu.a -o dlink.o
plain_link main.o caller.o dlink.o libgpu.a
starts
grep -q listed ran
links -dlink caller.o libgpu.a -o dlink.o
nm dlink.o | not contains idle

# A member that nothing needs neither fails the link nor costs it a target.
compile broken.cu '__device__ int absent(); __global__ void k(int *p) { *p = absent(); }
  void launch() { k<<<1, 1>>>(0); }' -rdc=true
archive libbroken.a callee.o broken.o
links -dlink caller.o libbroken.a -o dlink.o
is_quiet
plain_link main.o caller.o dlink.o libbroken.a
launches apply_first
fixtures caller_multi callee_multi
archive libmulti.a callee_multi.o alone2.o
links -dlink caller_multi.o libmulti.a -o dlink.o
is_quiet
holds .nv_fatbin sm_80,sm_86,sm_89,sm_90 dlink.o
rm app
refuses -dlink libbroken.a
says 'absent() is not available'

# A library's own device link stays its own.
nvcc_dlink own.o alone2.o
archive libown.a alone2.o own.o
links -dlink caller.o callee.o libown.a -o dlink.o
plain_link main_both.o caller.o callee.o dlink.o libown.a
launches apply_first apply_second

# Where a call reaches into it, the object serves a program that needs no more of that device link.
nvcc_dlink own.o callee.o alone2.o
archive libown.a callee.o alone2.o own.o
links -dlink caller.o libown.a -o dlink.o
plain_link main.o caller.o dlink.o libown.a
launches apply_first
links main_both.o caller.o dlink.o libown.a
says 'replaced the device link' 'covers too'
launches apply_first apply_second

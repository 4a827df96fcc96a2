#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs taskset
(($(nproc) > 1)) || skip "one core"
fixtures main caller_lto callee_lto
export CUDALD_CACHE=off
line=(main.o caller_lto.o callee_lto.o)
links --cudald-verbose "${line[@]}" -o free
says --split-compile=
links --cudald-jobs=1 "${line[@]}"
cmp free app
taskset -c "$(taskset -pc $$ | grep -oE '[0-9]+$')" cudald "${line[@]}" -o app
cmp free app

# This nvlink keeps two threads busy, and notes how many cores it is left with.
compile busy.c '#define _GNU_SOURCE
  #include <pthread.h>
  #include <sched.h>
  #include <stdio.h>
  #include <time.h>
  #include <unistd.h>
  static void *spin(void *unused) { for (;;) {} }
  int main(int count, char **words) {
    pthread_t other; cpu_set_t cores;
    pthread_create(&other, NULL, spin, NULL);
    for (time_t start = time(NULL); time(NULL) < start + 2;) {}
    sched_getaffinity(0, sizeof cores, &cores);
    FILE *file = fopen(words[1], "w");
    fprintf(file, "%d", CPU_COUNT(&cores));
    fclose(file);
    execv(words[2], words + 2);
  }'
cc -pthread busy.o -o busy
fake_tool nvlink "exec $work/busy $work/cores \$real \"\$@\""
ln -s "$cuda/nvvm" kit
cores_under() {
  "${@:2}"
  (($(<cores) == $1))
}
cores_under "$(nproc)" cudald "${line[@]}"
cores_under 1 cudald --cudald-jobs=1 "${line[@]}"
printf 'link: ; +cudald %s && touch linked\nother: ; until [ -e linked ]; do sleep 0.1; done\n' "${line[*]}" >Makefile
cores_under 1 make -j2 other link
make -j2 link
(($(<cores) >= 2))

#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

machine() { for number; do echo "-gencode=arch=compute_$number,code=sm_$number"; done; }
# module NAME ENTRY GPU...
module() {
  # shellcheck disable=SC2046
  nvcc -w -dc -DALONE -DENTRY="$2" "$sources/caller.cu" $(machine "${@:3}") -o "$1.o"
}
fixtures main_both
module both first 80 90
module old second 80
module new first 90
archive libboth.a both.o
archive libold.a old.o
links main_both.o libboth.a libold.a
says 'dropped the target sm_90'

nvcc "$(machine 80)" -dlink old.o -o dlink.o
archive libprelinked.a old.o dlink.o
links main_both.o new.o libprelinked.a
says 'libprelinked.a(old.o) cannot run on sm_90 [allow=wrong-gpu]' 'only sm_80'
links main_both.o both.o libprelinked.a
says 'libprelinked.a(old.o) cannot run on sm_90 [allow=missing-kernels]'

# Archives for one GPU each may be for the program to choose from.
nvcc "$(machine 90)" -dlink new.o -o dlink.o
archive libnew.a new.o dlink.o
links main_both.o libnew.a libprelinked.a
is_quiet

#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"
fixtures main whole alone
links main.o whole.o
rejects() {
  local status=0
  timeout 60 cudald --inspect "$1" >report 2>messages || status=$?
  ((status == 1))
  says "cannot read $1" "$2"
  reports 'file["error"]' "$1" 2>messages
}
head -c 100000 app >short
rejects short truncated
head -c 2000 whole.o >short.o
rejects short.o ''
archive whole.a whole.o
head -c 3000 whole.a >short.a
rejects short.a ''
patch_module alone.o 8 '\xff\xff\xff\x7f'
rejects alone.o fatbin
echo 'some text' >text
rejects text 'not a program'
: >nothing
rejects nothing 'not a program'
rejects absent 'No such file'
mkfifo pipe
rejects pipe 'not a program'
not cudald --inspect 2>messages
says 'needs a file'

# One bad file does not keep the others from being reported.
not cudald --inspect --cudald-gpus=sm_90 text app >messages
says 'app: program'

#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

bulky_object
c++ -shared bulky.o -o libk.so

left_alone libk.so --gpus=sm_75,sm_90
says libk.so sm_75 fix:
left_alone libk.so --gpus=sm_90 --gpu=sm_80
left_alone libk.so
says '--gpus or --compress'
head -c 100000 libk.so >short.so
left_alone short.so --gpus=sm_90
says short.so truncated
cat libk.so - <<<payload >frozen
left_alone frozen --gpus=sm_90
says appended
left_alone bulky.cu --gpus=sm_90
left_alone libk.so --gpus=sm_90 -o /dev/null

# There is no room for the new file.
cp libk.so original
(
  trap '' XFSZ
  ulimit -f 100
  not cudald --slim --gpus=sm_90 libk.so 2>messages
)
says 'cannot write libk.so'
cmp libk.so original
not compgen -G '.cudald-*'

slims --compress=size libk.so
left_alone libk.so --compress=none
says 'would grow'

#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"
fixtures main whole caller_80only
mkdir -p 'a b/déjà' empty
mv main.o whole.o 'a b'
mv caller_80only.o 'a b/déjà'
echo text >'a b/notes.txt'
ln -s .. 'a b/déjà/loop'
mkfifo 'a b/pipe'
not timeout 60 cudald --inspect --cudald-gpus=sm_90 'a b' >messages
says 'a b/whole.o: object' 'a b/déjà/caller_80only.o has no code for sm_90' '1 of 2 files would be stopped'
not contains 'main.o|notes' <messages
cudald --inspect empty 2>messages
says 'nothing in empty'

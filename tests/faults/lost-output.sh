#!/usr/bin/env bash
# Whatever prints its result fails if that cannot be written.
. "$(dirname "$0")/../common.bash"

fixtures main alone
links main.o alone.o
cp app before
echo '#include <stdio.h>' >x.c
for words in '-E x.c' '-M x.c' --help --cudald-version --doctor '--inspect app' '--inspect=json app' \
  '--explain main.o alone.o -o app' '--explain=json main.o alone.o -o app' '--explain x.c main.o alone.o -o app' \
  '--check cc -shared main.o -o sound.so' '--check=json cc -shared main.o -o sound.so'; do
  # shellcheck disable=SC2086
  cudald $words >report
  [[ -s report ]]
  # shellcheck disable=SC2086
  not cudald $words >/dev/full 2>messages
  says 'cannot write the'
done
cmp before app

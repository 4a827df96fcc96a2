#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone
for tool in nvlink fatbinary; do
  fake_tool $tool 'kill -SEGV $$'
  refuses main.o alone.o
  says $tool 'signal 11'
  fake_tool $tool 'exit 0'
  refuses main.o alone.o
  says 'device link failed'
  rm kit/bin/$tool
  refuses main.o alone.o
  says "has no $tool"
  rm -r kit
done
unset CUDALD_TOOLKIT
fake_ld 'echo partial >app; kill -SEGV $$'
refuses -Bfake main.o alone.o
says 'signal 11'
refuses --cudald-cc=absent-cc main.o alone.o
says absent-cc

#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

not cudald 2>messages
says 'no input files' --help
for verb in --inspect --slim --doctor --run --check=json --explain -dlink; do
  cudald $verb --help | contains '^usage: cudald'
done

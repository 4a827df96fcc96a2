#!/usr/bin/env bash
# make closes its pipe for an ordinary recipe, and a script's own pipe then gets the same numbers.
. "$(dirname "$0")/../common.bash"

fixtures main caller_multi callee_multi
cat >build.py <<'END'
import os, subprocess, sys
reader, writer = os.pipe()
os.write(writer, b"abcdef")
subprocess.check_call(sys.argv[1:], pass_fds=(reader, writer))
print(os.read(reader, 99).decode())
END
python=$(python3 -c 'import sys; print(sys.executable)')
echo "all: ; @$python build.py cudald --cudald-jobs=4 main.o caller_multi.o callee_multi.o -o app" >Makefile
[[ $(make -s -j3) == abcdef ]]
launches apply_first

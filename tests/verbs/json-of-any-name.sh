#!/usr/bin/env bash
# JSON is UTF-8, whatever the names of the files are.
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
name=$'caf\xe9-\xc3\xa9-\xed\xa0\x80-\xf8\x88\x80\x80\x80.o'
mv caller.o "$name"
is_json() { python3 -c 'import json, sys
text = sys.stdin.buffer.read().decode()
json.loads(text)
assert "caf\ufffd-\xe9-" in text, text'; }
cudald --inspect=json "$name" | is_json
cudald --explain=json main.o "$name" callee.o | is_json
not cudald --check=json cc main.o "$name" callee.o >checked
is_json <checked

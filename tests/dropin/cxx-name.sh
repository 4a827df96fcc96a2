#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures whole_cxx
echo 'int first(); int main() { return first(); }' >main.c
cudald++ main.c whole_cxx.o -o app 2>messages
is_quiet
launches apply_first

#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

echo 'int cudaMelloc(void); int main(void) { return cudaMelloc(); }' >typo.c
refuses typo.c
says 'typo.c calls it'
not grep "$TMPDIR" messages

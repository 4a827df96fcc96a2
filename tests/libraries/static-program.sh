#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main nested
links -static main.o nested.o -lcudart
readelf -d app | contains 'no dynamic'
has_code 90 outer_first

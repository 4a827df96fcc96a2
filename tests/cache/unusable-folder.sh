#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone
touch file
links --cudald-cache=file/below main.o alone.o
is_quiet
starts

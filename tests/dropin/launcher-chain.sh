#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs ccache
fixtures main alone
CCACHE_DIR=$work/ccache links ccache gcc main.o alone.o
links cudald main.o alone.o
launches apply_first

#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone alone2
nvcc_dlink dlink.o alone.o alone2.o
links main.o alone.o dlink.o
says 'not in the link'
launches apply_first

#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_cuda_13
fixtures main from_c kernel
links -shared -s kernel.o -o libkernel.so
refuses main.o from_c.o -L. -lkernel
says launched_from_c 'hidden in ./libkernel.so' --device-entity-has-hidden-visibility=false

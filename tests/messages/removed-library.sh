#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main whole
links main.o whole.o -lcublas_device
says 'warning: dropped -lcublas_device'
refuses --cudald-strict main.o whole.o -lcublas_device

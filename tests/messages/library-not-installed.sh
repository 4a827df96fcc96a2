#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

calls cudssCreate
refuses calls.o
says cudssCreate cuDSS libcudss-dev
refuses calls.o -lcudss
says -lcudss libcudss-dev

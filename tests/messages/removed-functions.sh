#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

calls cudaConfigureCall cudaSetupArgument cudaLaunch cusparseScsrgemm
refuses calls.o
says 'cudaSetupArgument' 'removed in CUDA 10.1' calls.o recompile cusparseSpGEMM
[[ $(grep -c '^cudald: error' messages) == 2 ]]
not grep 'undefined reference' messages
links -shared calls.o
says warning cusparseSpGEMM
refuses --cudald-strict -shared calls.o

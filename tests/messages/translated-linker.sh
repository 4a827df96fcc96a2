#!/usr/bin/env bash
# cudald explains a failure whatever language the linker speaks, and lets it go on speaking that.
. "$(dirname "$0")/../common.bash"

calls cudaSetupArgument
# shellcheck disable=SC2016
fake_ld '[ "$LC_ALL" != C ] || exec $real "$@"
LC_ALL=C $real "$@" 2>said && exit; sed "s/undefined reference to/référence indéfinie vers/" said >&2; exit 1'
export LC_ALL=C.UTF-8 LANGUAGE=fr
refuses -Bfake calls.o
says cudaSetupArgument 'was removed in CUDA'
calls absent
refuses -Bfake calls.o
says 'référence indéfinie'

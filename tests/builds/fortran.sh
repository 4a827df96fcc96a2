#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs gfortran
fixtures nested
printf '%s\n' 'interface' 'integer function first() bind(c)' end 'end interface' 'call exit(first())' end >main.f90
links gfortran main.f90 nested.o
launches outer_first

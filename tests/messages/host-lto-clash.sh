#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main
compile one.cu '__global__ void one() {} extern "C" int first() { one<<<1, 1>>>(); return 0; }' -Xcompiler -flto
compile two.cu '__global__ void two() {}' -Xcompiler -flto
refuses -flto main.o one.o two.o
says 'fatbinData clash in one.o and two.o' -fno-lto
compile two.cu '__global__ void two() {}' -Xcompiler -flto -rdc=true
refuses -flto main.o one.o two.o
says two.o 'host LTO' -fno-lto

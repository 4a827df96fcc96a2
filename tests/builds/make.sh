#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main nested
# shellcheck disable=SC2016
printf 'app: main.o nested.o\n\t$(%s) -lm -o $@ $^\n' CC >cc.mk
for tool in CC=cudald CXX=cudald++ LD=cudald; do
  sed "s/CC/${tool%=*}/" cc.mk >Makefile
  make -sB "$tool"
  starts
done
launches outer_first

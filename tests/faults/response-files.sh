#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
cp callee.o 'é à.o'
links main.o caller.o callee.o -o want
for text in 'main.o\r\n\r\ncaller.o\r\n"é à.o"\r\n' '\n\nmain.o\tcaller.o é\\ à.o' '\xef\xbb\xbfmain.o caller.o callee.o --cudald-strict'; do
  printf '%b' "$text" >arguments
  links @arguments
  cmp want app
  links -Wl,@arguments
  cmp want app
done
rm app
printf '\xff\xfem\0a\0i\0n\0' >arguments
refuses @arguments
says arguments UTF-16

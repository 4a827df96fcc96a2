#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs autoreconf libtoolize
fixtures main kernel
cp "$sources/from_c.c" "$sources/check.h" .
printf '%s\n' 'AC_INIT([gpu], [1])' 'AM_INIT_AUTOMAKE([foreign])' AC_PROG_CC LT_INIT \
  'AC_CONFIG_FILES([Makefile])' AC_OUTPUT >configure.ac
printf '%s\n' 'lib_LTLIBRARIES = libgpu.la' 'libgpu_la_SOURCES = from_c.c' 'libgpu_la_LIBADD = kernel.o' >Makefile.am
autoreconf -i
./configure CC=cudald LD=cudald CPPFLAGS="-isystem $include"
make
cp -L .libs/libgpu.so{,.0} .
cc main.o -L. -lgpu -o app
launches launched_from_c

#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

# Code that takes a fatbin's address by itself cannot be corrected, so that fatbin stays.
bulky_object
objcopy -O binary -j .nv_fatbin bulky.o code
compile own.c '__asm__(".section .nv_fatbin, \"a\"; .balign 8; own: .incbin \"code\"; .text");
  extern const unsigned own[] __attribute__((visibility("hidden")));
  const unsigned *address(void) { return own; }
  int main(void) { return *address() != 0xba55ed50; }'
plain_link bulky.o own.o
slims --gpus=sm_90 app
says 'code for other GPUs'
holds .nv_fatbin 'sm_90 compute_90,sm_80,sm_90'
./app

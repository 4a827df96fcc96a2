#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_extra cuda-12
use_toolkit "$extras/cuda-12/bin"
bulky_object
fixtures main
plain_link main.o bulky.o
cp app original

slims --compress=size app
says zstd driver=550
passes --gpus=9.0 --driver=525 app
launches lookup
slims --compress=size --driver=550 original -o app
is_quiet
is_stopped old-driver --gpus=9.0 --driver=525 app

links --cudald-compress=size main.o bulky.o
says zstd driver=550
passes --gpus=9.0 --driver=525 app

#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main variables
links main.o variables.o -Wl,--gc-sections
launches combine

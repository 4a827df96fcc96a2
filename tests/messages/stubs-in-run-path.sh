#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

calls cuInit
links calls.o -L"$lib/stubs" -lcuda -Wl,-rpath,"$lib/stubs"
says warning "stubs folder $lib/stubs"

#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee callee_stale
refuses main.o caller.o callee.o callee_stale.o
says 'callee.o and callee_stale.o have the same module id'

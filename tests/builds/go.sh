#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs go
fixtures caller callee
mkdir program
archive program/libgpu.a caller.o callee.o
cat >program/main.go <<'EOF'
package main

// #cgo LDFLAGS: -L${SRCDIR} -lgpu
// int first(void);
import "C"
import "os"

func main() { os.Exit(int(C.first())) }
EOF
GOCACHE=$work/go CC=cudald CGO_ENABLED=1 go build -o app program/main.go
launches apply_first

#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone caller
compile plain.c 'int main(void) {}'
cat >Makefile <<'EOF'
all: $(addprefix bad,1 2 3 4 5 6) good
bad%: ; c++ main.o alone.o -o $@
good: ; cc plain.o -o $@
EOF
not cudald --check make -s -j8 >messages
says 'bad6 needed repair' -lcudart_static 'nvcc -dlink' '6 of 7 links'
mv messages parallel
not cudald --check make -sB >messages
diff parallel messages
cudald --check=json make -B good | python3 -c '
import json, sys
assert [(link["output"], link["status"]) for link in json.load(sys.stdin)["links"]] == [("good", "sound")]'
not cudald --check sh -c 'cc main.o caller.o -o refused; cc -shared caller.o -o open; cc main.o alone.o' >messages 2>&1
says '1 of 3 links needed repair, and 1 could not be repaired, and 1 was refused'
not cudald --check make good 2>messages
says 'no link'
is_tidy

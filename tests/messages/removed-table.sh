#!/usr/bin/env bash
# Nothing that the table calls removed is still in a toolkit, and each replacement is there.
# cudald explains each function that the table spells out.
. "$(dirname "$0")/../common.bash"

needs_library cusparse
table=$root/lib/toolkit/api/removed.c
nm -D --defined-only "$lib"/lib{cudart,cusparse}.so | awk '{ sub(/@.*/, ""); print $3 }' >exports
python3 - "$table" "$release" >removed <<'EOF'
import fnmatch, re, sys
exports, release = open("exports").read().split(), tuple(map(int, sys.argv[2].split(".")))
text = re.sub(r'"\s+"', "", open(sys.argv[1]).read())
rows = re.findall(r'\{"([^"]*)",\s*"[^"]*",\s*RELEASE\((\d+), (\d+)\),\s*"([^"]*)"', text)
assert len(rows) == text.count("RELEASE(")
for patterns, major, minor, advice in rows:
    if (int(major), int(minor)) <= release:
        for pattern in patterns.split():
            assert not fnmatch.filter(exports, pattern), pattern
            if pattern.isidentifier():
                print(pattern)
    for name in re.findall(r"\b(?:cuda|cusparse)[A-Z]\w+", advice):
        assert fnmatch.filter(exports, name + "*"), name
EOF
mapfile -t names <removed
calls "${names[@]}"
refuses calls.o
says 'removed in CUDA'
not grep 'undefined reference' messages

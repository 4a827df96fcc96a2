#!/usr/bin/env bash
# The advice for a sound line is followed, and --explain drops the path from a repaired one.
. "$(dirname "$0")/../common.bash"

inner=nvidia/cu13/lib
temporary=$work/pip-build-env-x/overlay/lib/python3.9/site-packages/$inner
nvidia_library "$temporary/libcudss.so.0" 'void cudssCreate(void) {}'
mkdir -p build/lib.linux-x86_64/top
output=build/lib.linux-x86_64/top/part.so
calls cudssCreate
links -shared calls.o -L"$temporary" -lcudss -Wl,-rpath,"$temporary" -o $output
says '[allow=temporary-run-path]'
[[ $(run_path $output) == "$temporary" ]]
links -shared calls.o -L"$temporary" -lcudss "$(advice "-Wl,[^']*")" -o $output
is_quiet
[[ $(run_path $output) == "\$ORIGIN/../$inner" ]]

cudald --explain -shared calls.o -L"$temporary" -Wl,-rpath,"/kept:$temporary" -o $output >commands
sh commands
[[ $(run_path $output) == "/kept:\$ORIGIN/../$inner"* && $(run_path $output) != *pip-build* ]]

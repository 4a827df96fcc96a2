#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main whole
for name in setting home folder; do toolkit_tree "$name" lib64; done
chosen() { cudald --explain "$@" main.o whole.o | sed -n 's/^# The toolkit is .* at \(.*\): .*/\1/p'; }
[[ $(CUDA_HOME=$work/home chosen --cudald-toolkit=setting -Lfolder/lib64) == "$work/setting" ]]
[[ $(CUDA_HOME=$work/home chosen -Lfolder/lib64) == "$work/home" ]]
[[ $(CUDA_HOME=/nowhere chosen -Lfolder/lib64) == "$work/folder" ]]
[[ $(chosen) -ef $cuda ]]

#!/usr/bin/env bash
# Each copy would fit into the temporary folder, and all of them would not.
. "$(dirname "$0")/../common.bash"

needs unshare
unshare -rm true 2>/dev/null || skip "no private mounts"
fixtures main
probe first '' '*cell = 42'
echo 'char filler_AAAAAA[300000] = {1}; __global__ void kAAAAAA() {}' >bigAAAAAA.cu
nvcc -dc -gencode=arch=compute_90,code=sm_90 --no-compress bigAAAAAA.cu
python3 "$tests/tools/multiply.py" bigAAAAAA.o 12 part
# shellcheck disable=SC2016
unshare -rm sh -c 'mount -t tmpfs -o size=2m none "$TMPDIR" && "$@"' - \
  cudald main.o first.o part*.o -o app 2>messages
is_quiet
launches first_kernel
forms=$(python3 "$tests/tools/gpu_code.py" --forms __nv_relfatbin app)
[[ $forms == *' - '* && $forms == *sm_90* ]] || fail "expected some modules with their code, and some without: $forms"

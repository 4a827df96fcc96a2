#!/usr/bin/env bash
# A compile gets NVIDIA's header folders only if it fails without them.
. "$(dirname "$0")/../common.bash"

toolkit_tree kit lib64
mkdir -p kit/include/cccl/thrust
touch kit/include/cuda_runtime_api.h kit/include/cccl/thrust/mark.h
echo '#define PLACE 1' >kit/include/cutensor.h
export CUDA_HOME=$work/kit
echo '#include <cutensor.h>' >own.h
printf '#include "own.h"\n#include <thrust/mark.h>\nint main(void) { return PLACE; }\n' >main.c
returns() {
  local status=0
  ./app || status=$?
  ((status == $1))
}
for compiler in gcc 'gcc -fdiagnostics-color=always' 'g++' $(command -v clang); do
  # shellcheck disable=SC2086
  links $compiler main.c
  is_quiet
  returns 1
done
[[ $(cudald -E -P main.c) == "$(cc -E -P main.c -Ikit/include -Ikit/include/cccl)" ]]
rm app
cudald --explain main.c -o app >commands
sh commands
returns 1

# The headers are those of the library that the link would take.
environment v
wheel_library "$site/cutensor/lib/libcutensor.so.2" 'void cutensorCreate(void) {}'
mkdir "$site/cutensor/include"
echo '#define PLACE 2' >"$site/cutensor/include/cutensor.h"
VIRTUAL_ENV=$work/v links main.c
returns 2

printf '#if __has_include(<cutensor.h>)\nint found;\n#endif\n' >optional.c
leaves_alone cc -c optional.c
rm app
refuses main.c --cudald-add-headers=off
cp main.c conftest.c
refuses conftest.c

# Any other failure is the compiler's own, and is told once.
mkdir -p conda/{conda-meta,include}
wheel_library conda/lib/libcudss.so.0 'void cudssCreate(void) {}'
touch conda/include/unrelated.h
printf '#warning first\n#include <unrelated.h>\n' >other.c
not cc other.c 2>want
CONDA_PREFIX=$work/conda refuses other.c
cmp want messages

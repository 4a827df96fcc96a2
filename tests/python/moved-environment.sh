#!/usr/bin/env bash
# Inside an environment, run paths are relative.
. "$(dirname "$0")/../common.bash"

environment 'my env'
mkdir -p conda/{conda-meta,bin} "$site/a/b"
wheel_library "$site/cutensor/lib/libcutensor.so.2" 'void cutensorCreate(void) {}'
wheel_library conda/lib/libcutensor.so.2 'void cutensorCreate(void) {}'
calls cutensorCreate
CONDA_PREFIX=$work/conda links calls.o -o conda/bin/app
[[ $(run_path conda/bin/app) == "\$ORIGIN/../lib" ]]

# The commands of --explain keep $ORIGIN from the shell.
CONDA_PREFIX=$work/conda cudald --explain nvcc calls.o -o conda/bin/by-hand >commands
sh commands
[[ $(run_path conda/bin/by-hand) == "$(run_path conda/bin/app)" ]]

export VIRTUAL_ENV="$work/my env"
links calls.o -o 'my env/bin/app'
is_quiet
links -shared calls.o -o "$site/a/b/part.so"
is_quiet

mkdir 'my env/project'
links calls.o -o 'my env/project/app'
cp 'my env/project/app' copied
./copied

mv 'my env' moved
site=${site/my env/moved}
loads "$site/a/b/part.so" libcutensor "$site/cutensor/lib"
moved/bin/app
moved/project/app

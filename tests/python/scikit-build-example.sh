#!/usr/bin/env bash
# It is built in isolation, and runs on the NVRTC of the environment that it is installed in.
. "$(dirname "$0")/../common.bash"

use_wheelhouse
needs cmake
needs_cuda_13
cp -r "$root/examples/scikit-build" project
wheel_of_cudald
PATH=${PATH//$prefix\/bin:/} CUDALD_STRICT=on python3 -m pip wheel -q --no-deps --find-links cudald-wheel ./project
environment tools
pip_in tools install auditwheel patchelf
PATH=$work/tools/bin:$PATH auditwheel repair --exclude libnvrtc.so.13 -w dist counter-*.whl
passes --strict --gpus=8.0 --driver=580 dist/*.whl
environment user
pip_in user install dist/*.whl
cp "$site"/counter/*.so .
has_code 80 count_self
not contains pip-build < <(run_path ./*.so)
loads "$site"/counter/*.so libnvrtc "$site/nvidia/cu13/lib"
app_is_module user counter
starts

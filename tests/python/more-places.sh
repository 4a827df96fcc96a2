#!/usr/bin/env bash
# pip install --user, TensorRT's wheel and its tarball, and the stubs of a conda environment.
. "$(dirname "$0")/../common.bash"
export PYTHONUSERBASE=$work/base
user_site=$(python3 -c 'import site; print(site.getusersitepackages())')
wheel_library "$user_site/tensorrt_libs/libnvinfer.so.10" 'int createInferRuntime_INTERNAL() {}'
calls createInferRuntime_INTERNAL
links calls.o
loads app libnvinfer "$user_site/tensorrt_libs"
PYTHONNOUSERSITE=1 refuses calls.o
says 'install TensorRT'

nvidia_library TensorRT/lib/libnvinfer.so.10 'int createInferRuntime_INTERNAL() {}'
calls createInferRuntime_INTERNAL cudaFree
links calls.o -LTensorRT/lib -lnvinfer
loads app libnvinfer TensorRT/lib

mkdir -p conda/conda-meta
nvidia_library conda/lib/stubs/libnvidia-opticalflow.so.1 'int NvOFAPICreateInstanceCuda() {}'
calls NvOFAPICreateInstanceCuda
CONDA_PREFIX=$work/conda links calls.o -lnvidia-opticalflow
depends_on nvidia-opticalflow
not contains stubs < <(run_path)

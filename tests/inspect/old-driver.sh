#!/usr/bin/env bash
# The driver here is a mock that has one sm_90 GPU, and serves the release that it is built for.
. "$(dirname "$0")/../common.bash"
driver() {
  shared_library driver/libcuda.so.1 "int cuInit() { return 0; } int cuDeviceGetName() { return 0; }
    int cuDriverGetVersion(int *p) { *p = $1; return 0; } int cuDeviceGetCount(int *p) { *p = 1; return 0; }
    int cuDeviceGetAttribute(int *p, int key) { *p = key == 75 ? 9 : 0; return 0; }"
}
fixtures main whole
links main.o whole.o
export LD_LIBRARY_PATH=$work/driver
driver 11080
not cudald --inspect app >messages
says 'driver is too old' 'it serves CUDA 11.8' '[allow=old-driver]'
cudald --inspect --cudald-gpus=sm_90 app
driver "${major}000"
cudald --inspect app | contains 'nothing, on sm_90'

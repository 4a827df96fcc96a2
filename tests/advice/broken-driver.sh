#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

shared_library gone/libnvidia-loader.so.1 'void load(void) {}'
shared_library driver/libcuda.so.1 'int cuInit(void) { load(); }' gone/libnvidia-loader.so.1
ln -s libcuda.so.1 driver/libcuda.so
rm -r gone
calls cuInit
not cc calls.o -Ldriver -lcuda 2>/dev/null
for input in -lcuda driver/libcuda.so; do
  links calls.o -Ldriver $input
  is_quiet
  depends_on cuda
done

LD_LIBRARY_PATH=$work/driver cudald --doctor >/dev/null 2>messages
says 'driver/libcuda.so.1 cannot be loaded' libnvidia-loader.so.1

driver() {
  shared_library "$1/libcuda.so.1" "int cuInit() { return $2; } int cuDriverGetVersion(int *v) { *v = 13000; return 0; }
    int cuDeviceGetCount(int *count) { *count = 0; return 0; } int cuDeviceGetName() {} int cuDeviceGetAttribute() {}"
}
driver compat 804
driver system 0
export LD_LIBRARY_PATH=$work/compat:$work/system
cudald --doctor=json | python3 -c 'import json, sys
driver = json.load(sys.stdin)["driver_and_gpu"]
assert "compat" in driver["file"] and "804" in driver["failure"] and "system" in driver["hides"][0]'
cudald --doctor >/dev/null 2>messages
LD_LIBRARY_PATH=$(advice '/[^ ]*/system'):$LD_LIBRARY_PATH cudald --doctor >/dev/null 2>messages
not grep -q 'will not start' messages

#!/usr/bin/env bash
# The driver is dated by a static runtime and by strong references, and is needed or only opened.
. "$(dirname "$0")/../common.bash"
static_runtime() {
  calls cudaFree
  cc -s calls.o "$lib/libcudart_static.a" -ldl -lrt -lpthread -o app
  reports "file['driver']['cuda'] == '$major.0' and not file['needs_driver_to_load']" app
}
with_each_toolkit static_runtime
shared_library d/libcuda.so.1 'int cuInit() {} int cuMemPoolCreate() {} int cuStreamGetCtx_v2() {}'
compile m.c '__attribute__((weak)) int cuStreamGetCtx_v2(); int main() { return cuMemPoolCreate() + !cuStreamGetCtx_v2; }'
cc m.o d/libcuda.so.1 -o app
export LD_LIBRARY_PATH=$work/d
reports 'file["driver"] == {"cuda": "11.2", "series": 460} and file["needs_driver_to_load"]' app
passes --driver=11.2 app
is_stopped old-driver --driver=455 app
not cudald --inspect --driver=new app 2>messages
says 'such as 535'
not cudald --inspect --gups=9.0 app 2>messages
says 'did you mean --cudald-gpus'

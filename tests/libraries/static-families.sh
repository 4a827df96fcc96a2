#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

try() {
  [[ -e $lib/lib$1_static.a ]] || return 0
  calls "$2"
  links calls.o -l"$1"_static
  readelf -d app | not contains 'NEEDED.*lib(cu|nv|npp)'
  ./app
  tried=$((tried + 1))
}
try_all() {
  try cublas cublasCreate_v2
  try cusparse cusparseCreate
  try cusolver cusolverDnCreate
  try curand curandCreateGenerator
  try nppial nppiAdd_8u_C1RSfs_Ctx
  try nvrtc nvrtcCreateProgram
  try nvJitLink nvJitLinkVersion
  try nvjpeg nvjpegCreateSimple
  try cupti cuptiGetVersion
}
tried=0
with_each_toolkit try_all
((tried)) || skip "the toolkit has no static library but its runtime"

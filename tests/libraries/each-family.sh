#!/usr/bin/env bash
# Each toolkit at hand is asked for one function of each library that it has.
. "$(dirname "$0")/../common.bash"

try() {
  compgen -G "$lib/lib$1.so*" >/dev/null || return 0
  calls "$2"
  links calls.o
  is_quiet
  [[ $(readelf -d app | grep -c NEEDED) == 2 ]]
  depends_on "$1"
  env -u LD_LIBRARY_PATH ./app
  tried=$((tried + 1))
}
try_all() {
  try cublas cublasCreate_v2
  try cublasLt cublasLtCreate
  try cusparse cusparseCreate
  try cufft cufftPlan1d
  try curand curandCreateGenerator
  try cusolver cusolverDnCreate
  try nppc nppGetLibVersion
  try nppial nppiAdd_8u_C1RSfs_Ctx
  try nvrtc nvrtcVersion
  try nvJitLink nvJitLinkVersion
  try nvjpeg nvjpegCreateSimple
  try cupti cuptiGetVersion
  try cudnn cudnnCreate
  try nccl ncclGetVersion
}
tried=0
with_each_toolkit try_all
((tried)) || skip "the toolkit has only its runtime"

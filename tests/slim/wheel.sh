#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_wheelhouse
python3 -m venv --without-pip tools
pip_in tools install wheel auditwheel patchelf
bulky_object
mkdir -p w/pkg w/pkg-1.dist-info for-90
c++ -shared bulky.o -o 'w/pkg/é, k.so'
echo 'print(1)' >w/pkg/__init__.py
printf '%s\n' 'Metadata-Version: 2.1' 'Name: pkg' 'Version: 1' >w/pkg-1.dist-info/METADATA
printf '%s\n' 'Wheel-Version: 1.0' 'Root-Is-Purelib: false' 'Tag: py3-none-linux_x86_64' >w/pkg-1.dist-info/WHEEL
tools/bin/python -m wheel pack w
wheel=$(echo pkg-*.whl)

left_alone "$wheel" --gpus=sm_75
says 'k.so in pkg-1' sm_75
slims --gpus=sm_90 "$wheel" -o for-90
# This checks each member against the RECORD.
tools/bin/python -m wheel unpack "for-90/$wheel"
holds .nv_fatbin sm_90 pkg-1/pkg/*.so
[[ -x $(echo pkg-1/pkg/*.so) ]]
PATH=$PWD/tools/bin:$PATH auditwheel repair -w repaired "for-90/$wheel"

cp "for-90/$wheel" once
slims --gpus=sm_90 "for-90/$wheel"
cmp once "for-90/$wheel"
is_tidy

touch w/pkg-1.dist-info/RECORD.jws
(cd w && touch pkg-1.dist-info/RECORD && python3 -m zipfile -c ../signed.whl ./*)
left_alone signed.whl --gpus=sm_90
says 'it is signed'

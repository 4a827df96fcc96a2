#!/usr/bin/env bash
# With dlink=True, PyTorch runs nvcc -dlink by its path.
. "$(dirname "$0")/../common.bash"

needs ninja
needs_torch
cp -r "$root/examples/pytorch-extension/." .
sed -i 's/^    extra_compile_args=.*/& dlink=True, dlink_libraries=["cudadevrt"], libraries=["cudadevrt"],/' setup.py
environment builder
echo "$torch_site" >"$site/torch.pth"
TORCH_CUDA_ARCH_LIST=9.0 CUDA_HOME=$cuda \
  cudald --run --cudald-device-link=always builder/bin/python setup.py build_ext --inplace >messages 2>&1 ||
  fail "the build failed: $(cat messages)"
not grep cudald: messages
is_cudalds "$(find build -name dlink.o)"
cp squares/*.so .
has_code 90 square_rows
echo "$work" >"$site/own.pth"
app_is_module builder squares
starts

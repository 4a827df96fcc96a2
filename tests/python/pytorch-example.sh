#!/usr/bin/env bash
# Relocatable device code and dynamic parallelism, with no dlink=True.
. "$(dirname "$0")/../common.bash"

needs_torch
cp -r "$root/examples/pytorch-extension" project
environment builder
echo "$torch_site" >"$site/torch.pth"
TORCH_CUDA_ARCH_LIST=9.0 CUDALD_STRICT=on CUDA_HOME=$cuda \
  cudald --run python3 -m pip -q --python builder/bin/python wheel --no-build-isolation --no-deps ./project
rm -rf builder project
passes --strict --gpus=9.0 --driver=580 squares-*.whl
environment user
echo "$torch_site" >"$site/torch.pth"
pip_in user install --no-deps squares-*.whl
cp "$site"/squares/*.so .
has_code 90 square_rows
[[ $(run_path ./*.so) == *"\$ORIGIN/../nvidia/cu13/lib"* ]]
app_is_module user squares
starts
cat ran

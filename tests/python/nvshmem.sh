#!/usr/bin/env bash
# With the real wheel, which PyTorch brings along.
. "$(dirname "$0")/../common.bash"

needs_torch
environment v
ln -s "$torch_site/nvidia" "$site"
export VIRTUAL_ENV=$work/v
cudald -arch=sm_90 -dc "$sources/ring.cu"
for libraries in '' '-lnvshmem_host -lnvshmem_device' '-lnvshmem_device -lnvshmem_host' -lnvshmem; do
  # shellcheck disable=SC2086
  links --cudald-strict ring.o $libraries
  is_quiet
  loads app libnvshmem_host "$site/nvidia/nvshmem/lib"
  launches put_number
  not has_code 100 ''
done
rm app
cudald --explain ring.o -o app >commands
sh commands
launches put_number
links -arch=sm_90 "$sources/ring.cu"
launches put_number

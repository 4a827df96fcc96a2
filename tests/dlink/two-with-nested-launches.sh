#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main_both nested nested2
links -dlink nested.o -o one.o
links -dlink nested2.o -o two.o
for linker in $(linkers); do
  plain_link -fuse-ld="$linker" main_both.o nested.o nested2.o one.o two.o -lcudadevrt
  launches outer_first apply_first outer_second apply_second
done
leaves_alone c++ main_both.o nested.o nested2.o one.o two.o -L"$lib" -lcudart_static
is_quiet
cudald --inspect --cudald-strict app

# Beside a device link of nvcc's, and one that the final link makes.
nvcc_dlink theirs.o nested2.o
plain_link main_both.o nested.o nested2.o one.o theirs.o -lcudadevrt
launches outer_first outer_second
links main_both.o nested.o nested2.o one.o
is_quiet
launches outer_first outer_second

# The object claims no more branch protection than libcudadevrt's code has.
ar x "$lib/libcudadevrt.a"
diff <(readelf -n cuda_device_runtime.o | grep -o 'feature:.*') <(readelf -n one.o | grep -o 'feature:.*')

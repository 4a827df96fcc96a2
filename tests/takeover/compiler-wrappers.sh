#!/usr/bin/env bash
# Scripts that behave as the wrappers of Spack and Cray do.
. "$(dirname "$0")/../common.bash"

needs cmake ninja
fixtures main caller callee

# Spack's stands first on PATH as the compiler and as ld, and takes itself out of PATH again.
mkdir spack cray
cat >spack/c++ <<EOF
#!/bin/bash
PATH=\${PATH//"$work/spack:"/}
[[ \$0 != */ld ]] || exec ld -rpath /opt/store/lib "\$@"
exec "$(command -v c++)" -Wl,-rpath,/opt/store/lib "\$@"
EOF
# Cray's adds libraries after the user's words, and links through a folder with an ld of its own.
printf '#!/bin/sh\nexec g++ -B%s "$@" -L%s -Wl,--as-needed,-lcudart,-rpath,%s,--no-as-needed\n' "$work/cray" "$lib" "$lib" >cray/CC
printf '#!/bin/sh\ntouch %s/used\nexec /usr/bin/ld "$@"\n' "$work" >cray/ld
chmod +x spack/c++ cray/{CC,ld}
ln -s c++ spack/ld
under_spack=(env -u LD_PRELOAD PATH="$work/spack:$PATH")

cudald --run "${under_spack[@]}" c++ main.o caller.o callee.o -o app
launches apply_first
[[ $(run_path) == */opt/store/lib* ]]
for way in cudald 'cudald --run'; do
  rm -f app used
  $way cray/CC main.o caller.o callee.o -o app
  launches apply_first
  depends_on cudart
  [[ -e used ]]
done

# Spack clears LD_PRELOAD, so CMake's device link is reached through the toolchain file.
cat >CMakeLists.txt <<EOF
cmake_minimum_required(VERSION 3.21)
project(gpu C CXX CUDA)
add_executable(app "$sources/main.c" "$sources/caller.cu" "$sources/callee.cu")
set_target_properties(app PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
EOF
export CMAKE_TOOLCHAIN_FILE=$prefix/share/cudald/toolchain.cmake
cudald --run --cudald-device-link=always "${under_spack[@]}" \
  sh -c 'cmake -B build -G Ninja -DCMAKE_CUDA_ARCHITECTURES=90 && ninja -C build' >messages 2>&1
not grep cudald: messages
cp build/app .
is_cudalds app
launches apply_first

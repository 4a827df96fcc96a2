# Every test starts with this. It runs in an empty folder, and stops at the first failing command.
#
#   CUDALD_TEST_PREFIX    the cudald to test: a build tree or an installation
#   CUDALD_TEST_FIXTURES  where compiled fixtures are kept
#   CUDALD_TEST_EXTRAS    what scripts/fetch-extras has fetched
#   CUDALD_TEST_KEEP      if set, the test's folder stays
# shellcheck disable=SC2034
set -eEo pipefail
trap 'echo "${BASH_SOURCE[0]}:$LINENO: failed: $BASH_COMMAND" >&2' ERR

tests=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
root=$(dirname "$tests")
sources=$tests/fixtures
prefix=$(readlink -f "${CUDALD_TEST_PREFIX:-$root/build}")
extras=${CUDALD_TEST_EXTRAS:-$root/build/extras}
hooks=$prefix/libexec/cudald

fail() {
  echo "$*" >&2
  exit 1
}

skip() {
  echo "skipped: $*"
  exit 77
}

# The command fails in good order. A status from 124 on is from a time-out, a sanitizer, a command
# that could not be run, or a signal. 255 is none of those: NVIDIA's tools fail with it.
not() {
  local status=0
  "$@" || status=$?
  ((status)) || fail "this should have failed: $*"
  ((status < 124 || status == 255)) || fail "this has crashed, with status $status: $*"
}

# The dynamic loader refuses the program.
will_not_start() {
  local status=0
  "$@" || status=$?
  ((status == 127)) || fail "the loader should have stopped this, and its status is $status: $*"
}

needs() { for tool; do command -v "$tool" >/dev/null || skip "no $tool"; done; }
needs_extra() { [[ -e $extras/$1/.complete ]] || skip "no $1; see scripts/fetch-extras"; }
needs_library() { for name; do compgen -G "$lib/lib$name*" >/dev/null || skip "no lib$name"; done; }
needs_cuda_13() { ((major >= 13)) || skip "the toolkit is CUDA $major"; }
has_gpu() { nvidia-smi -L 2>/dev/null | grep -q GPU; }
needs_gpu() { has_gpu || skip "no GPU"; }
is_sanitized() { grep -q __asan_init "$prefix/bin/cudald"; }

[[ -x $prefix/bin/cudald ]] || fail "there is no bin/cudald in $prefix"
needs nvcc python3

# Makes the toolkit whose programs are in a folder the one that compiles and links.
use_toolkit() {
  PATH=$1:$PATH
  cuda=$(dirname "$(dirname "$(readlink -f "$1/nvcc")")")
  for lib in "$cuda"/{targets/*/lib,lib64,lib/*-linux-gnu,lib}; do [[ -e $lib/libcudadevrt.a ]] && break; done
  for include in "$cuda"/{targets/*/include,include}; do [[ -e $include/cuda_runtime_api.h ]] && break; done
  release=$(nvcc --version | sed -n 's/.*release \([0-9.]*\),.*/\1/p')
  major=${release%.*}
}
use_toolkit "$(dirname "$(command -v nvcc)")"

# Runs a command with the machine's toolkit, and again with CUDA 12 if that has been fetched.
with_each_toolkit() {
  local bin
  for bin in "$cuda/bin" "$extras/cuda-12/bin"; do
    [[ -d $bin ]] || continue
    use_toolkit "$bin"
    "$@"
  done
}

# What the machine has set up would let a test of discovery pass by accident.
unset CUDA_HOME CUDA_PATH CUDAToolkit_ROOT LIBRARY_PATH CONDA_PREFIX VIRTUAL_ENV MAKEFLAGS CC CXX LD
work=$(readlink -f "$(mktemp -d)")
if [[ $CUDALD_TEST_KEEP ]]; then echo "keeping $work"; else trap 'rm -rf "$work"' EXIT; fi
fixture_store=${CUDALD_TEST_FIXTURES:-$root/build/fixtures}
cd "$work"
mkdir tmp
export PATH=$prefix/bin:$PATH TMPDIR=$work/tmp XDG_CACHE_HOME=$work/cache LC_ALL=C
export ASAN_OPTIONS=detect_leaks=0:exitcode=125 UBSAN_OPTIONS=print_stacktrace=1:exitcode=125
export PYTHONDONTWRITEBYTECODE=1

# Puts NAME.o here for each name. See fixtures/Makefile.
fixtures() {
  local store name
  store=$fixture_store/$(cat - "$sources/Makefile" <<<"$cuda $release" | cksum | cut -d' ' -f1)
  mkdir -p "$store"
  for name; do
    flock "$store/$name.lock" make -s -C "$store" -f "$sources/Makefile" \
      SOURCES="$sources" CUDA="$cuda" INCLUDE="$include" LIB="$lib" EXTRAS="$extras" "$name.o"
    cp "$store/$name.o" .
  done
}

# compile NAME.c 'text' [OPTION...] makes NAME.o. The suffix picks the compiler, and $CODE
# replaces nvcc's -arch.
compile() {
  printf '%s\n' "$2" >"$1"
  case $1 in
  *.cu) nvcc -w "${CODE:--arch=sm_90}" -Xcompiler -fPIC -c "$1" "${@:3}" ;;
  *) cc -w -fPIC -c "$1" "${@:3}" ;;
  esac
}

# calls.o has a main that could call each function, and does not.
calls() {
  compile calls.c "$(printf 'void %s(void);' "$@") int main(int count, char **words) {
    if (count > 1) { $(printf '%s();' "$@") } }"
}

# probe NAME 'declarations' 'body' [OPTION...]: NAME.o has the function NAME, which succeeds if the
# kernel NAME_kernel, with that body, leaves 42 in *cell.
probe() {
  compile "$1.cu" "#include \"check.h\"
    $2
    __global__ void $1_kernel(int *cell) { $3; }
    extern \"C\" int $1() { return expect([](int *cell) { $1_kernel<<<1, 1>>>(cell); }, 0, 42); }" \
    -rdc=true -std=c++17 -I"$sources" "${@:4}"
}

archive() { ar rcs "$@"; }
nvcc_dlink() { nvcc -arch=sm_90 -Xcompiler -fPIC -dlink "${@:2}" -o "$1"; }
nvcc_shared() { nvcc -arch=sm_90 -Xcompiler -fPIC -shared "${@:2}" -o "$1"; }

# shared_library PATH 'C text' [OPTION...]
shared_library() {
  mkdir -p "$(dirname "$1")"
  cc -w -shared -fPIC -xc - -xnone -Wl,-soname,"$(basename "$1")" "${@:3}" -o "$1" <<<"$2"
}

# Overwrites the bytes at an offset in an object's first module.
patch_module() {
  local start=$((0x$(objdump -h "$1" | awk '$2 == "__nv_relfatbin" { print $6 }')))
  printf '%b' "$3" | dd of="$1" bs=1 seek=$((start + $2)) conv=notrunc status=none
}

# The link makes ./app, unless it names another output. Its messages are left in ./messages.
links() {
  local words=("$@") output=app i
  for i in "${!words[@]}"; do [[ ${words[i]} != -o ]] || output=${words[i + 1]}; done
  [[ " $* " == *' -o '* ]] || words+=(-o app)
  rm -f "$output"
  cudald "${words[@]}" 2>messages || fail "the link failed: $(cat messages)"
  [[ $(head -c 4 "$output") == $'\177ELF' ]] || fail "the link did not make $output"
  if grep -qF '[allow=' messages; then obeys_strict "$output" "${words[@]}"; fi
}

# obeys_strict OUTPUT ARGUMENT...: a link that has warned runs again under strict. It must then fail
# in good order if the manual's table makes one of its warnings an error, and succeed if not.
obeys_strict() {
  local name status=0 expected=0
  while read -r name; do
    if grep -q "^| \`$name\` .* error |$" "$root/docs/reference/messages.md"; then expected=1; fi
  done < <(sed -n 's/.*\[allow=\(.*\)\]$/\1/p' messages)
  mv "$1" "$work/without-strict"
  CUDALD_STRICT=on cudald "${@:2}" >/dev/null 2>"$work/under-strict" || status=$?
  ((status < 124 && (status > 0) == expected)) ||
    fail "under strict, the status is $status: $(cat "$work/under-strict")"
  rm "$work/under-strict"
  mv "$work/without-strict" "$1"
}

# With and without cudald, a driver's line gives the same bytes. Its messages are left in ./messages.
leaves_alone() {
  "$@" -o want || fail "the line does not link without cudald"
  links "$@"
  cmp want app
}

# Makes ./app with no cudald.
plain_link() { c++ "$@" -L"$lib" -lcudart_static -o app; }

# A device link of cudald's is in the file.
is_cudalds() { nm "$1" | contains __cudald_wrappers; }

# first.o and second.o each have a kernel, and together more constants than one image holds.
# shellcheck disable=SC2120
too_many_constants() {
  for name in first second; do
    probe $name "__constant__ char table_${name}[40000] = {42};" "*cell = table_${name}[*cell]" "$@"
  done
}

# The link fails in good order, and leaves nothing.
refuses() {
  local status=0
  timeout 60 cudald "$@" -o app 2>messages || status=$?
  ((status > 0 && status < 124)) || fail "expected a refusal, got status $status: $(cat messages)"
  not grep -q 'internal compiler error' messages
  [[ ! -e app ]] || fail "a refused link left an output"
  is_tidy
}

says() { for text; do grep -qF -- "$text" messages || fail "'$text' is not in: $(cat messages)"; done; }
is_quiet() { [[ ! -s messages ]] || fail "unexpected message: $(cat messages)"; }
is_tidy() { [[ -z $(ls -A "$TMPDIR") ]] || fail "left behind: $(ls -A "$TMPDIR")"; }
contains() { grep -E -- "$1" >/dev/null; }
depends_on() { readelf -d "${2:-app}" | contains "NEEDED.*lib$1\.so"; }
# shellcheck disable=SC2120
run_path() { readelf -d "${1:-app}" | sed -n 's/.*R.*PATH.*\[\(.*\)\]/\1/p'; }

# ./app, or a library beside it, has machine code for sm_$1 with a name that holds $2.
has_code() {
  local files
  mapfile -t files < <(find . -maxdepth 1 -name app -o -maxdepth 1 -name '*.so')
  python3 "$tests/tools/gpu_code.py" "${files[@]}" | contains "^sm_$1 .*$2"
}

# holds SECTION 'sm_80,sm_90 -' [FILE]: the section's fatbins have those forms of code.
holds() {
  local found
  found=$(python3 "$tests/tools/gpu_code.py" --forms "$1" "${3:-app}")
  [[ $found == "$2" ]] || fail "$1 holds '$found', and not '$2'"
}

# ./app has that many linked images and whole programs.
has_images() {
  local count
  count=$(python3 "$tests/tools/gpu_code.py" --forms .nv_fatbin app | wc -w)
  ((count == $1)) || fail "app has $count images, and not $1"
}

# With a GPU, ./app checks its result. Without one, it gets as far as asking for one.
starts() {
  local status=0 expected=77
  if has_gpu; then expected=0; fi
  LD_LIBRARY_PATH=.${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} timeout 120 ./app >ran 2>&1 || status=$?
  ((status == expected)) || fail "app exited with $status: $(cat ran)"
}

# Where they cannot be launched, a debugger watches the kernels being registered.
registers() {
  starts
  if has_gpu; then return; fi
  needs gdb
  # shellcheck disable=SC2016
  LD_LIBRARY_PATH=. gdb -nx -batch -ex 'set language c' -ex 'set breakpoint pending on' \
    -ex 'dprintf __cudaRegisterFunction,"kernel %s\n",(char *)$rdx' -ex run ./app >ran 2>&1 || true
  for kernel; do grep -q "^kernel .*$kernel" ran || fail "$kernel is never registered"; done
}

launches() {
  for kernel; do has_code '90a?' "$kernel" || fail "there is no sm_90 code for $kernel"; done
  registers "$@"
}

# A tree of links to the toolkit at $1, with its libraries in $1/$2.
toolkit_tree() {
  mkdir -p "$1/bin" "$1/$2"
  ln -s "$cuda"/bin/{nvlink,fatbinary} "$1/bin"
  cp -rsL "$lib/." "$1/$2"
}

# Names a toolkit in which the program $1 is the shell text $2. $real is the program itself.
fake_tool() {
  [[ -d kit ]] || toolkit_tree kit lib64
  rm "kit/bin/$1"
  # shellcheck disable=SC2016
  printf '#!/bin/sh\nreal=%s\n[ "$1" != --version ] || exec $real "$@"\n%s\n' "$cuda/bin/$1" "$2" >"kit/bin/$1"
  chmod +x "kit/bin/$1"
  export CUDALD_TOOLKIT=$work/kit
}

# With -Bfake, the linker is the shell text $1.
fake_ld() {
  mkdir -p fake
  printf '#!/bin/sh\nreal=%s\n%s\n' "$(command -v ld)" "$1" >fake/ld
  chmod +x fake/ld
}

# The linkers that are installed, as -fuse-ld= names them.
linkers() { for name in bfd gold lld mold; do ! command -v "ld.$name" >/dev/null || echo "$name"; done; }

# The three examples, as their own files say to build them, with the cudald installed at $1.
links_the_examples() {
  local PATH=$1/bin:${PATH//$prefix\/bin:/}
  cd "$(mktemp -d -p "$work")"
  cp -r "$1/share/doc/cudald/examples/." .
  nvcc -w -c vector-add/cmal.cu
  cudald vector-add/main.c cmal.o -o app
  registers add
  make -C spmm
  cp spmm/spmm app
  starts
  cmake -S dynamic-parallelism -B build -DCMAKE_PREFIX_PATH="$1"
  cmake --build build
  cp build/dynamic-parallelism app
  registers parent child
}

# nvidia_library PATH 'C text' [OPTION...]: its names have the soname as their version, as NVIDIA's do.
nvidia_library() {
  echo "$(tr - _ <<<"${1##*/}") { global: *; };" >versions.map
  shared_library "$@" -Wl,--version-script=versions.map
  ln -sf "${1##*/}" "${1%.so*}.so"
}

# The part of cudald's advice that matches a pattern.
advice() { grep '^  fix: ' messages | grep -oE -- "$1" | head -n 1; }

# reports 'Python expression' ARGUMENT...: it is true of `file`, the first that --inspect=json has.
reports() {
  cudald --inspect=json "${@:2}" >report.json || true
  python3 -c 'import json, sys
file = json.load(open("report.json"))["files"][0]
assert eval(f"({sys.argv[1]})"), file' "$1"
}

# Makes an empty virtual environment in the folder $1. Its packages go into $site.
environment() {
  python3 -m venv --without-pip "$1"
  site=$(echo "$work/$1"/lib/python3*/site-packages)
}

# wheel_library PATH 'C text': as in one of NVIDIA's wheels, it has only its versioned name.
wheel_library() {
  nvidia_library "$@"
  rm "${1%.so*}.so"
}

# The loader takes the library $2 from the folder $3 for the file $1.
loads() {
  local found
  found=$(env -u LD_LIBRARY_PATH ldd "$1" | sed -n "s/^\t$2\.so[^ ]* => \(.*\) (0x.*/\1/p")
  [[ $found && $(dirname "$found") -ef $3 ]] || fail "$1 loads '$found' for $2, and not that of $3"
}

# From here on, pip installs from the wheels that scripts/fetch-extras has fetched.
use_wheelhouse() {
  needs_extra wheelhouse
  export PIP_NO_INDEX=1 PIP_FIND_LINKS=$extras/wheelhouse PIP_DISABLE_PIP_VERSION_CHECK=1
}

pip_in() { python3 -m pip -q --python "$work/$1/bin/python" "${@:2}"; }

# Sets $torch_site to a folder with PyTorch and the wheels of NVIDIA's that it needs.
needs_torch() {
  torch_site=$extras/torch
  [[ -e $torch_site/.complete ]] ||
    torch_site=$(python3 -c 'import importlib.util as u; print(u.find_spec("torch").origin.rsplit("/", 2)[0])' 2>/dev/null) ||
    skip "no PyTorch; see scripts/fetch-extras"
  [[ $release == 13.0 && -d $torch_site/nvidia/cu13 ]] || skip "PyTorch is for another toolkit"
}

# ./app becomes a script that runs a module in the environment $1.
app_is_module() {
  printf '#!/bin/sh\nexec "%s/bin/python" -I -m %s\n' "$work/$1" "$2" >app
  chmod +x app
}

# Before its version 22, clang cannot compile with CUDA 13.
use_clang() {
  needs_extra clang
  needs_extra cuda-12
  use_toolkit "$extras/cuda-12/bin"
  mkdir kit
  ln -s "$cuda/bin" "$cuda/nvvm" "$include" "$lib" kit
  clang=("$extras/clang/bin/clang++" --cuda-path="$work/kit" -Wno-unknown-cuda-version)
}

use_newest_toolkit() {
  needs_extra cuda-newest
  use_toolkit "$extras/cuda-newest/nvidia/cu13/bin"
}

# open_library NAME ARGUMENT...: libNAME.so has the shared runtime and no device link.
open_library() {
  c++ -shared "${@:2}" -L"$lib" -lcudart -Wl,-rpath,"$lib" -o "lib$1.so"
}

# The commands that --explain prints make ./app too.
explains() {
  rm -f app
  cudald --explain "$@" -o app >commands.sh
  bash -e commands.sh
}

use_arm_toolkit() {
  needs_extra cuda-arm
  needs aarch64-linux-gnu-g++ qemu-aarch64
  use_toolkit "$extras/cuda-arm/bin"
  export NVCC_PREPEND_FLAGS='-ccbin aarch64-linux-gnu-g++' QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
  aarch64-linux-gnu-gcc -c "$sources/main.c" "$sources/watcher.c"
  watcher=(watcher.o '-Wl,--wrap=__cudaRegisterFunction')
}

# ./app, linked with the $watcher, starts under emulation and registers each kernel.
registers_on_arm() {
  local status=0
  LD_LIBRARY_PATH=. timeout 120 qemu-aarch64 ./app >ran 2>&1 || status=$?
  ((status == 77)) || fail "app exited with $status: $(cat ran)"
  for kernel; do
    grep -q "^kernel .*$kernel" ran || fail "$kernel is never registered"
    has_code 90 "$kernel"
  done
}

# Packs the folder w into pkg.whl, with these requirements.
# shellcheck disable=SC2120
pack() { python3 "$tests/tools/pack.py" pkg.whl w "$@"; }

# --inspect finds nothing that stops this. Its report is left in ./messages.
passes() { cudald --inspect "$@" >messages 2>&1 || fail "this is stopped: $(cat messages)"; }

# is_stopped NAME ARGUMENT...: --inspect stops it with the warning of that name.
is_stopped() {
  not cudald --inspect "${@:2}" >messages 2>&1
  contains "STOPS .*\[allow=$1\]" <messages || fail "no stop is $1: $(cat messages)"
}

# Packs the cudald under test into cudald-wheel, as `pip wheel` of its source would.
wheel_of_cudald() {
  mkdir -p packed/cudald-0.data/data packed/cudald-0.dist-info cudald-wheel
  cp -rL "$prefix"/{bin,libexec,share} packed/cudald-0.data/data
  printf '%s\n' 'Metadata-Version: 2.1' 'Name: cudald' 'Version: 0' >packed/cudald-0.dist-info/METADATA
  printf '%s\n' 'Wheel-Version: 1.0' 'Root-Is-Purelib: false' 'Tag: py3-none-any' >packed/cudald-0.dist-info/WHEEL
  touch packed/cudald-0.dist-info/RECORD
  (cd packed && python3 -m zipfile -c ../cudald-wheel/cudald-0-py3-none-any.whl ./*)
}

# bulky.o has the function `first`, with a table of 200 kB in its code for each of sm_80 and sm_90.
# shellcheck disable=SC2120
bulky_object() {
  compile bulky.cu "#include \"check.h\"
    __device__ int table[50000] = {42};
    __global__ void lookup(int *cell) { *cell = table[*cell]; }
    extern \"C\" int first() { return expect([](int *cell) { lookup<<<1, 1>>>(cell); }, 0, 42); }" \
    -std=c++17 -I"$sources" --no-compress -gencode=arch=compute_80,code=sm_80 "$@"
}

size_of() { stat -Lc %s "$1"; }
slims() { cudald --slim "$@" >table 2>messages || fail "--slim failed: $(cat messages)"; }

# left_alone FILE SETTING...: --slim refuses the file, and changes nothing.
left_alone() {
  cp "$1" "$work/untouched"
  not cudald --slim "$@" 2>messages
  cmp "$1" "$work/untouched"
  not compgen -G "$(dirname "$1")/.cudald-*"
  is_tidy
}

# Each fatbin that the program $1 registers is whole, and has the forms $2. See fixtures/weigher.c.
registers_forms() {
  local found
  found=$(LD_LIBRARY_PATH=. ${EMULATOR:+"$EMULATOR"} "./$1" 2>&1 | sed -n 's/^fatbin //p' | sort -u | xargs) || true
  [[ $found == "$2" ]] || fail "$1 registers '$found', and not '$2'"
}

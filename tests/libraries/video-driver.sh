#!/usr/bin/env bash
# The driver installs these with versioned names only, and its folder is never a run path.
. "$(dirname "$0")/../common.bash"

wheel_library driver/libnvcuvid.so.1 'void cuvidCreateDecoder(void) {}'
wheel_library driver/libnvidia-encode.so.1 'void NvEncodeAPICreateInstance(void) {}'
calls cuvidCreateDecoder NvEncodeAPICreateInstance
for libraries in '' '-lnvcuvid -lnvidia-encode'; do
  # shellcheck disable=SC2086
  links calls.o -Ldriver $libraries
  is_quiet
  depends_on nvcuvid
  depends_on nvidia-encode
  [[ ! $(run_path) ]]
  LD_LIBRARY_PATH=driver ./app
done

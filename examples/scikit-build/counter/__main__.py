import sys

from ._counter import count, nvrtc_major

print(f"The extension has loaded NVRTC {nvrtc_major}.")
threads = count(256)
if threads < 0:
    print("There is no GPU here to run its kernel on.")
    sys.exit(77)
print(f"{threads} threads counted themselves.")
sys.exit(threads != 256)

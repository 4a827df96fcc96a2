import sys

import torch

from . import square

if not torch.cuda.is_available():
    print("The extension was imported, but there is no GPU here to run its kernels on.")
    sys.exit(77)
matrix = torch.rand(64, 1000, device="cuda")
torch.testing.assert_close(square(matrix), matrix * matrix)
print(f"{torch.cuda.get_device_name()}: 64 kernels, launched by a kernel, squared 64000 numbers.")

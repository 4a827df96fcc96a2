import torch

from . import _C


def square(matrix: torch.Tensor) -> torch.Tensor:
    result: torch.Tensor = _C.square(matrix)
    return result

"""
Muon (Jordan and others, 2024): momentum, with each matrix's update made orthogonal. PyTorch's own
works in bf16, which on a CPU takes twice as long as the rest of a tiny model's step.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.9
# Of the Newton-Schulz iteration.
ROUNDS, COEFFICIENTS = 5, (3.4445, -4.775, 2.0315)
# An update then has the size of one of AdamW's, so both take one learning rate.
ADAMW_SIZE = 0.2


def orthogonal(updates: Tensor) -> Tensor:
    """For a stack of matrices that are no taller than wide."""
    linear, cubic, quintic = COEFFICIENTS
    result: Tensor = updates / (updates.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(ROUNDS):
        gram = result @ result.mT
        factor = torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic)
        result = torch.baddbmm(result, factor, result, beta=linear)
    return result


def wide(matrix: Tensor) -> Tensor:
    return matrix.T if matrix.shape[0] > matrix.shape[1] else matrix


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(matrices, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        [group] = self.param_groups
        by_shape: dict[torch.Size, list[tuple[Tensor, Tensor]]] = {}
        for matrix in group["params"]:
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            update = matrix.grad.lerp(momentum.lerp_(matrix.grad, 1 - MOMENTUM), MOMENTUM)
            by_shape.setdefault(wide(matrix).shape, []).append((wide(matrix), wide(update)))
        for shape, pairs in by_shape.items():
            steps = orthogonal(torch.stack([update for _, update in pairs]))
            for (matrix, _), step in zip(pairs, steps, strict=True):
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                matrix.add_(step, alpha=-group["lr"] * ADAMW_SIZE * max(shape) ** 0.5)

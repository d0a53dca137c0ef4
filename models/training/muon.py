"""The Muon optimiser. Torch's own takes no convolutions, and insists on bfloat16, slow on most CPUs."""

import torch
from torch import Tensor


def _orthogonalised(matrix: Tensor) -> Tensor:
    tall = matrix.shape[0] > matrix.shape[1]
    wide = (matrix.T if tall else matrix) / (matrix.norm() + 1e-7)
    # Newton-Schulz, with the steps gathered in a small square matrix and applied to the wide one at the end.
    gram, identity = wide @ wide.T, torch.eye(len(wide))
    steps = identity
    for _ in range(4):
        step = 3.4445 * identity - 4.775 * gram + 2.0315 * gram @ gram
        steps, gram = step @ steps, step @ gram @ step
    result: Tensor = (steps @ wide).T if tall else steps @ wide
    return result


class Muon(torch.optim.Optimizer):
    """Momentum, with each layer's step made orthogonal. For layers that batch normalisation follows."""

    def __init__(self, weights: list[Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(weights, {"lr": lr, "weight_decay": weight_decay, "momentum": 0.93})

    def step(self, closure: None = None) -> None:  # type: ignore[override]
        with torch.no_grad():
            for group in self.param_groups:
                for weight in group["params"]:
                    velocity = self.state[weight].setdefault("velocity", torch.zeros_like(weight))
                    velocity.lerp_(weight.grad, 1 - group["momentum"])
                    direction = weight.grad.lerp(velocity, group["momentum"]).reshape(len(weight), -1)
                    weight.mul_(1 - group["lr"] * group["weight_decay"])
                    weight.sub_(_orthogonalised(direction).view(weight.shape), alpha=group["lr"])

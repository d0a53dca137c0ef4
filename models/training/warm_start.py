"""Puts the weights of an exported network back into one that can be trained."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

_Weighted = nn.Conv2d | nn.Linear
_Normalising = nn.BatchNorm1d | nn.BatchNorm2d


def _exported_layers(path: Path) -> list[tuple[Tensor, Tensor]]:
    """The weight and the bias of each layer, in the order in which they run."""
    graph = onnx.load(path).graph
    values = {each.name: numpy_helper.to_array(each).astype(np.float32) for each in graph.initializer}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in values:
            steps, scale, zero = (values[name] for name in node.input)
            values[node.output[0]] = ((steps.T - zero) * scale).T
    return [
        (torch.tensor(values[node.input[1]]), torch.tensor(values[node.input[2]]))
        for node in graph.node
        if node.op_type in ("Conv", "Gemm")
    ]


def load_exported(network: nn.Module, path: Path, pictures: Tensor) -> None:
    """Exporting folded each normalisation into the layer before it. `pictures` give its statistics anew."""
    exported, biases = iter(_exported_layers(path)), []

    def restore(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        if isinstance(layer, _Weighted):
            weight, bias = next(exported)
            if layer.bias is not None:
                layer.weight.copy_(weight)
                layer.bias.copy_(bias)
                return
            # Muon's steps are of a fixed size, which suits filters of about unit length.
            lengths = weight.flatten(1).norm(dim=1).clamp(min=1e-12)
            layer.weight.copy_((weight.transpose(0, -1) / lengths).transpose(0, -1))
            biases.append((lengths, bias))
        elif isinstance(layer, _Normalising):
            lengths, bias = biases.pop()
            variance, mean = torch.var_mean(inputs[0].transpose(0, 1).flatten(1), dim=1)
            layer.running_mean, layer.running_var = mean, variance
            layer.weight.copy_(lengths * (variance + layer.eps).sqrt())
            layer.bias.copy_(bias + lengths * mean)

    # Each layer is restored just before it runs, so it is measured on what the layers before it really give.
    hooks = [layer.register_forward_pre_hook(restore) for layer in network.modules()]
    with torch.no_grad():
        network.eval()(pictures)
    for hook in hooks:
        hook.remove()
    network.train()

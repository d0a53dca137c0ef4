"""Static int8 for the networks."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import onnx
from onnxruntime.quantization import (
    CalibrationDataReader,
    CalibrationMethod,
    QuantFormat,
    QuantType,
    quantize_static,
)

from fifthcard.vision.geometry import Array

KEPT_PERCENT = 99.99
"""Of each layer's values, if a few that are very large would leave too few steps for the rest."""


class _Batches(CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, batches: Iterator[Array]) -> None:
        self._batches = batches

    def get_next(self) -> dict[str, Any] | None:
        return next(({"pictures": batch} for batch in self._batches), None)


def quantise(path: Path, batches: Iterator[Array], has_outliers: bool) -> None:
    """Rewrites the model. The colour balance and the last layer stay float32."""
    nodes = list(onnx.load(path).graph.node)
    first, *_, last = (place for place, node in enumerate(nodes) if node.op_type in ("Conv", "Gemm"))
    quantize_static(
        path,
        path,
        _Batches(batches),
        quant_format=QuantFormat.QDQ,
        nodes_to_quantize=[node.name for node in nodes[first:last]],
        calibrate_method=CalibrationMethod.Percentile if has_outliers else CalibrationMethod.MinMax,
        extra_options={"CalibPercentile": KEPT_PERCENT},
        per_channel=True,
        # Without VNNI, pairs of products are summed in 16 bits; 7-bit weights cannot overflow them.
        reduce_range=True,
        activation_type=QuantType.QUInt8,
        weight_type=QuantType.QInt8,
    )
    model = onnx.load(path)
    # Quantising the balanced picture clips it anyway.
    clip = next(node for node in model.graph.node if node.op_type == "Clip")
    clip.CopyFrom(onnx.helper.make_node("Identity", clip.input[:1], clip.output))
    onnx.save(model, path)

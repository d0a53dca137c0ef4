"""The networks. Each takes 8-bit BGR pictures, laid out as OpenCV holds them."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.outputs import (
    ALIGNER_OUTPUTS,
    CARD_CLASSIFIER_OUTPUTS,
    CARD_DETECTOR_OUTPUTS,
    INDEX_CLASSIFIER_OUTPUTS,
    INDEX_DETECTOR_OUTPUTS,
)


class Balance(nn.Module):
    """Takes out the lamp's colour and the exposure, judging white from the brightest patches.

    It hands on `run` neighbouring pixels as the channels of one. That moves nothing in memory, and gives the
    first convolution enough channels to be quick in int8.
    """

    def __init__(self, run: int) -> None:
        super().__init__()
        self.run = run
        self.mean_of_four = nn.Buffer(torch.eye(3).repeat(4, 1) / 4, persistent=False)

    def forward(self, pictures: Tensor) -> Tensor:
        count, height, width, _ = pictures.shape
        with torch.autocast("cpu", enabled=False):
            rows = pictures.reshape(count, height, -1).float()
            patches = (rows[:, 1::4].reshape(count, -1, 12) @ self.mean_of_four).transpose(1, 2)
            white = patches.amax(2, keepdim=True) + 8
            patches = patches / white
            mean = patches.mean((1, 2), keepdim=True)
            spread = (patches - mean).abs().mean((1, 2), keepdim=True) * 1.5 + 0.06
            gains = (1 / (white * spread)).reshape(count, 1, 3).repeat(1, 1, width)
            balanced = rows.mul_(gains).sub_(mean / spread).clamp_(-4, 4)
        return balanced.reshape(count, height, -1, 3 * self.run).permute(0, 3, 1, 2)


def _normalised(convolution: nn.Conv2d) -> nn.Sequential:
    return nn.Sequential(convolution, nn.BatchNorm2d(convolution.out_channels), nn.ReLU(inplace=True))


def _conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    return _normalised(nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False))


def _stem(outputs: int, stride: int, overlapping: bool = False) -> nn.Sequential:
    """Overlapping, it sees squares of twice its stride, and gives one row and one column fewer."""
    runs = 1 + overlapping
    convolution = nn.Conv2d(3 * stride, outputs, (runs * stride, runs), (stride, 1), bias=False)
    return nn.Sequential(Balance(stride), _normalised(convolution))


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.branch = _conv(channels, channels)[:2]

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu_(self.branch(features) + features)


def _stage(inputs: int, outputs: int, depth: int = 1) -> nn.Sequential:
    return nn.Sequential(_conv(inputs, outputs, stride=2), *(Residual(outputs) for _ in range(depth)))


class Head(nn.Sequential):
    def __init__(self, inputs: int, hidden: int, outputs: int) -> None:
        super().__init__(
            nn.Flatten(),
            nn.Linear(inputs, hidden, bias=False),
            nn.BatchNorm1d(hidden),
            nn.ReLU(),
            nn.Linear(hidden, outputs),
        )

    def fold(self) -> None:
        """The exporter folds normalisation into convolutions, but not into linear layers."""
        self[1], self[2] = nn.utils.fuse_linear_bn_eval(self[1], self[2]), nn.Identity()  # type: ignore[type-var,arg-type]


class UNet(nn.Module):
    """Draws maps at a quarter of its input's size, four cells at a time from features at an eighth.

    `down` and `up` are the widths of its stages.
    """

    def __init__(self, stem: nn.Module, down: Sequence[int], up: Sequence[int], maps: int) -> None:
        super().__init__()
        self.stem = stem
        self.down = nn.ModuleList(
            [_stage(inputs, outputs, depth=1 + (outputs == down[-1])) for inputs, outputs in pairwise(down)]
        )
        skips = down[-2:0:-1]
        self.narrow = nn.ModuleList(
            [_conv(inputs, skip, kernel=1) for inputs, skip in zip((down[-1], *up[:-1]), skips, strict=True)]
        )
        self.up = nn.ModuleList([_conv(skip, outputs) for skip, outputs in zip(skips, up, strict=True)])
        self.maps = nn.Sequential(nn.Conv2d(up[-1], 4 * maps, 1), nn.PixelShuffle(2))

    def forward(self, pictures: Tensor) -> Tensor:
        features, skips = self.stem(pictures), []
        for stage in self.down:
            features = stage(features)
            skips.append(features)
        for narrow, up, skip in zip(self.narrow, self.up, skips[-2::-1], strict=True):
            features = up(functional.interpolate(narrow(features), scale_factor=2.0) + skip)
        maps: Tensor = self.maps(features)
        return maps


def card_detector() -> nn.Module:
    """Maps the bodies and cores of cards, face-up paper, and what shows of cards that lie under others."""
    return UNet(_stem(32, 4), (32, 48, 64, 96), (64, 48), CARD_DETECTOR_OUTPUTS)


def aligner() -> nn.Module:
    """Moves a rough outline's corners onto the card's, and says which sides are the long ones."""
    body = _stem(32, 4, overlapping=True), Residual(32), _stage(32, 48), _stage(48, 64)
    return nn.Sequential(*body, Head(64 * 4 * 4, 128, ALIGNER_OUTPUTS))


def card_classifier() -> nn.Module:
    """Reads one half of a rectified card."""
    body = (
        _stem(32, 4, overlapping=True),
        Residual(32),
        _stage(32, 64),
        _stage(64, 96, depth=2),
        _conv(96, 48, kernel=1),
    )
    return nn.Sequential(*body, Head(48 * 5 * 7, 160, CARD_CLASSIFIER_OUTPUTS))


def index_detector() -> nn.Module:
    """Maps corner indices with their way up, face-up paper, and hands on it."""
    stem = nn.Sequential(_stem(32, 4), Residual(32))
    return UNet(stem, (32, 64, 80, 96), (80, 64), INDEX_DETECTOR_OUTPUTS)


def index_classifier() -> nn.Module:
    """Reads one upright index, and says where the rest of its card lies."""
    body = (
        _stem(32, 2, overlapping=True),
        _stage(32, 48, depth=2),
        _stage(48, 64, depth=2),
        _conv(64, 32, kernel=1),
    )
    return nn.Sequential(*body, Head(32 * 5 * 7, 160, INDEX_CLASSIFIER_OUTPUTS))


class GapClassifier(nn.Module):
    """Says whether the card below an index shows an edge and no index of its own, and then in which cells.

    Only the first is used, but one answer to a picture is too little to learn from.
    """

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(_stem(24, 2, overlapping=True), _stage(24, 32), _stage(32, 64, depth=3))
        self.cells = nn.Sequential(nn.Conv2d(64, 1, 1), nn.Flatten())
        self.answer = nn.Sequential(_conv(64, 48, stride=2), Head(48 * 5 * 5, 64, 1))

    def forward(self, pictures: Tensor) -> Tensor:
        features = self.body(pictures)
        cells = self.cells(features)
        return torch.cat([self.answer(features), cells], 1)

"""The three networks. Each takes 8-bit BGR pictures, laid out as OpenCV holds them."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from fifthcard.models.labels import ALIGNER_OUTPUTS, READER_OUTPUTS


class Balance(nn.Module):
    """Takes out the lamp's colour and the exposure, judging white from the brightest patches."""

    def forward(self, pictures: Tensor) -> Tensor:
        planes = pictures.permute(0, 3, 1, 2).float()
        patches = functional.avg_pool2d(planes, 4)
        white = patches.amax((2, 3), keepdim=True) + 8
        patches = patches / white
        mean = patches.mean((1, 2, 3), keepdim=True)
        spread = (patches - mean).abs().mean((1, 2, 3), keepdim=True) * 1.5 + 0.06
        return planes * (1 / (white * spread)) - mean / spread


def _conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.branch = _conv(channels, channels)[:2]

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu_(self.branch(features) + features)


def _stage(inputs: int, outputs: int, depth: int = 1) -> nn.Sequential:
    return nn.Sequential(_conv(inputs, outputs, stride=2), *(Residual(outputs) for _ in range(depth)))


def _head(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Flatten(),
        nn.Linear(inputs, hidden, bias=False),
        nn.BatchNorm1d(hidden),
        nn.ReLU(),
        nn.Linear(hidden, outputs),
    )


class Finder(nn.Module):
    """A U-Net that maps card bodies, card cores and face-up paper at a quarter of its input's size."""

    def __init__(self) -> None:
        super().__init__()
        stem = nn.Sequential(Balance(), _conv(3, 16, stride=2), _conv(16, 24, stride=2))
        self.down = nn.ModuleList([stem, _stage(24, 40), _stage(40, 64), _stage(64, 80, depth=2)])
        self.narrow = nn.ModuleList(
            [_conv(80, 64, kernel=1), _conv(64, 40, kernel=1), _conv(32, 24, kernel=1)]
        )
        self.up = nn.ModuleList([_conv(64, 64), _conv(40, 32), _conv(24, 16)])
        self.maps = nn.Conv2d(16, 3, 1)

    def forward(self, pictures: Tensor) -> Tensor:
        features, skips = pictures, []
        for stage in self.down:
            features = stage(features)
            skips.append(features)
        for narrow, up, skip in zip(self.narrow, self.up, skips[-2::-1], strict=True):
            features = up(functional.interpolate(narrow(features), scale_factor=2.0) + skip)
        maps: Tensor = self.maps(features)
        return maps


def aligner() -> nn.Module:
    """Moves a rough outline's corners onto the card's, and says which sides are the long ones."""
    body = Balance(), _conv(3, 16, stride=2), _stage(16, 32), _stage(32, 48), _stage(48, 64)
    return nn.Sequential(*body, _head(64 * 4 * 4, 128, ALIGNER_OUTPUTS))


def reader() -> nn.Module:
    """Reads one half of a rectified card."""
    body = (
        Balance(),
        _conv(3, 16, stride=2),
        _stage(16, 32),
        _stage(32, 64),
        _stage(64, 96, depth=2),
        _conv(96, 48, kernel=1),
    )
    return nn.Sequential(*body, _head(48 * 5 * 7, 160, READER_OUTPUTS))

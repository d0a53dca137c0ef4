"""The two networks that must know what is not a card. They start from MobileNetV4, as trained on ImageNet.

Rendered scenes cannot hold all that a real room does, and its features come from real photographs.
"""

from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from fifthcard.models import labels
from training.networks import Balance, Head
from training.outputs import COARSE_DETECTOR_OUTPUTS

WEIGHTS = "timm/mobilenetv4_conv_small.e2400_r224_in1k"


def _conv(
    inputs: int, outputs: int, kernel: int = 1, stride: int = 1, groups: int = 1, is_linear: bool = False
) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, groups=groups, bias=False)
    return nn.Sequential(
        convolution, nn.BatchNorm2d(outputs), *([] if is_linear else [nn.ReLU(inplace=True)])
    )


class Bottleneck(nn.Module):
    """`kernels` are those of the depthwise layers before and after it widens. 0 leaves one out."""

    def __init__(
        self, inputs: int, wide: int, outputs: int, kernels: tuple[int, int], stride: int = 1
    ) -> None:
        super().__init__()
        before, after = kernels
        self.layers = nn.ModuleDict()
        if before:
            self.layers["dw_start"] = _conv(inputs, inputs, before, groups=inputs, is_linear=True)
        self.layers["pw_exp"] = _conv(inputs, wide)
        if after:
            self.layers["dw_mid"] = _conv(wide, wide, after, stride, groups=wide)
        self.layers["pw_proj"] = _conv(wide, outputs, is_linear=True)
        self.is_residual = stride == 1

    def forward(self, features: Tensor) -> Tensor:
        changed = features
        for layer in self.layers.values():
            changed = layer(changed)
        return features + changed if self.is_residual else changed


class MobileNet(nn.Module):
    """All but its last blocks. It gives features at 1/8, 1/16 and 1/32 of the size."""

    WIDTHS = 64, 96, 128

    def __init__(self) -> None:
        super().__init__()
        self.balance = Balance(1)
        self.early = nn.Sequential(
            _conv(3, 32, 3, 2), _conv(32, 32, 3, 2), _conv(32, 32), _conv(32, 96, 3, 2), _conv(96, 64)
        )
        # Left to learn, these layers would fit themselves to rendered pictures.
        self.early.requires_grad_(False)
        self.middle = nn.Sequential(
            Bottleneck(64, 192, 96, (5, 5), stride=2),
            *(Bottleneck(96, 192, 96, (0, 3)) for _ in range(4)),
            Bottleneck(96, 384, 96, (3, 0)),
        )
        self.late = nn.Sequential(
            Bottleneck(96, 576, 128, (3, 3), stride=2), Bottleneck(128, 512, 128, (5, 5))
        )

    def load_pretrained(self) -> None:
        weights = load_file(hf_hub_download(WEIGHTS, "model.safetensors"))
        weights["conv_stem.weight"] = weights["conv_stem.weight"].flip(1)  # it was trained on RGB
        early = ("blocks.0.0", "blocks.0.1", "blocks.1.0", "blocks.1.1")
        names = [("conv_stem", "bn1"), *((f"{block}.conv", f"{block}.bn1") for block in early)]
        layers = list(self.early)
        for stage, blocks in ((2, self.middle), (3, self.late)):
            for number, block in enumerate(blocks):
                for name, layer in block.layers.items():  # type: ignore[union-attr,operator]
                    names.append(
                        (f"blocks.{stage}.{number}.{name}.conv", f"blocks.{stage}.{number}.{name}.bn")
                    )
                    layers.append(layer)
        for layer, pair in zip(layers, names, strict=True):
            for part, name in zip(layer.children(), pair, strict=False):
                part.load_state_dict({key: weights[f"{name}.{key}"] for key in part.state_dict()})

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        eighth = self.early(self.balance(pictures))
        sixteenth = self.middle(eighth)
        return eighth, sixteenth, self.late(sixteenth)


class CoarseDetector(nn.Module):
    """Maps the bodies and cores of cards, at a quarter of its input's size."""

    def __init__(self) -> None:
        super().__init__()
        self.backbone = MobileNet()
        fine, middle, coarse = MobileNet.WIDTHS
        self.narrow = nn.ModuleList([_conv(coarse, middle), _conv(64, fine)])
        self.up = nn.ModuleList([_conv(middle, 64, 3), _conv(fine, 48, 3)])
        self.maps = nn.Sequential(nn.Conv2d(48, 4 * COARSE_DETECTOR_OUTPUTS, 1), nn.PixelShuffle(2))

    def forward(self, pictures: Tensor) -> Tensor:
        *skips, features = self.backbone(pictures)
        for narrow, up, skip in zip(self.narrow, self.up, skips[::-1], strict=True):
            features = up(functional.interpolate(narrow(features), scale_factor=2.0) + skip)
        maps: Tensor = self.maps(features)
        return maps


class KindClassifier(nn.Module):
    """Says what an outline holds, from all of it and its surroundings."""

    def __init__(self) -> None:
        super().__init__()
        self.backbone = MobileNet()
        self.answer = nn.Sequential(_conv(128, 256), nn.AdaptiveAvgPool2d(1), Head(256, 64, len(labels.Kind)))

    def forward(self, pictures: Tensor) -> Tensor:
        logits: Tensor = self.answer(self.backbone(pictures)[-1])
        return logits

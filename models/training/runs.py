"""Where a training run keeps its work, and where its models go."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Run:
    art: Path
    photos: Path
    hands: Path
    work: Path
    seed: int
    scale: float

    @property
    def is_trial(self) -> bool:
        return self.scale < 1

    @property
    def folder(self) -> Path:
        """Its own, so that it never resumes from the scenes or checkpoints of another seed or scale."""
        return self.work / f"seed-{self.seed}-scale-{self.scale:g}"

    @property
    def models(self) -> Path:
        """Where the models are made. Only a calibrated set is copied out."""
        return self.folder / "models"

    def checkpoint(self, network: str) -> Path:
        return self.folder / f"{network}.pt"

    def scaled(self, count: int) -> int:
        return max(round(count * self.scale), min(count, 1))

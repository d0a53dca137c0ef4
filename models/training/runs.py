"""Where a training run keeps its work, and where its models go."""

from dataclasses import dataclass
from pathlib import Path

REFINING_SHARE = 0.25


@dataclass(frozen=True)
class Run:
    art: Path
    photos: Path
    hands: Path
    work: Path
    seed: int
    scale: float
    refine: float | None = None
    """If it starts from the shipped weights, the share of the change to them that it keeps."""

    @property
    def is_trial(self) -> bool:
        return self.scale < 1

    @property
    def folder(self) -> Path:
        """Its own, so that it never resumes from the scenes or checkpoints of another kind of run."""
        return self.work / f"seed-{self.seed}-scale-{self.scale:g}{'-refined' if self.refine else ''}"

    @property
    def models(self) -> Path:
        """Where the models are made. Only a calibrated set is copied out."""
        return self.folder / "models"

    def checkpoint(self, network: str) -> Path:
        return self.folder / f"{network}.pt"

    def starting_point(self, network: str) -> Path:
        return self.folder / f"{network}-start.pt"

    def scaled(self, count: int) -> int:
        return max(round(count * self.scale), min(count, 1))

    def shortened(self, count: int) -> int:
        """How many of a whole training's scenes or steps this run takes."""
        return self.scaled(round(count * REFINING_SHARE) if self.refine else count)

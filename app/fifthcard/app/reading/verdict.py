"""What is made of one picture, as programs get it."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from fifthcard.protocol import AnyCard, Refusal
from fifthcard.protocol.cards import spelt
from fifthcard.vision.geometry import Quad
from fifthcard.vision.table import Reading

Outline: TypeAlias = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class SeenCard:
    """A face-up card in a picture."""

    card: AnyCard | None
    """None where the guess is not trusted."""
    guess: AnyCard | None
    """None for a part of a card too small to guess at."""
    confidence: float
    corners: Outline
    """Four (x, y), clockwise, in pixels of the upright picture."""
    doubt: str | None = None
    """Why it is not trusted: "cut-off", "covered", "too-small", "too-dark", "glare", "blurred" or
    "unclear".
    """
    basis: str | None = None
    """What the guess rests on: "whole-card", "index", "agreement" or "marker"."""

    def to_json(self) -> dict[str, Any]:
        corners, confidence = [list(corner) for corner in self.corners], round(self.confidence, 4)
        card, guess = (None if each is None else spelt(each) for each in (self.card, self.guess))
        return vars(self) | {"card": card, "guess": guess, "confidence": confidence, "corners": corners}


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What the magician makes of one picture. Exactly one of `hidden` and `refusal` is None."""

    cards: tuple[SeenCard, ...] = ()
    """Every face-up card, in reading order."""
    face_down: int = 0
    mirrored: bool = False
    hidden: AnyCard | None = None
    coin: str | None = None
    refusal: Refusal | None = None
    message: str
    """The card's name, or the refusal and its remedy, for a person."""
    ms: float = 0.0
    """From decoded pixels to this verdict."""
    row: tuple[AnyCard, ...] | None = None
    """None unless the cards were taken as an assistant's hand. Then how to lay them, if they can be."""

    def to_json(self) -> dict[str, Any]:
        """A line of `fifthcard read --json`, but for its "file"."""
        cards = [card.to_json() for card in self.cards]
        hidden = None if self.hidden is None else spelt(self.hidden)
        fields = vars(self) | {"cards": cards, "hidden": hidden, "ms": round(self.ms, 2)}
        del fields["row"]
        return fields if self.row is None else fields | {"row": list(map(spelt, self.row))}


def outline_of(corners: Quad, scale: float = 1.0, shift: tuple[int, int] = (0, 0)) -> Outline:
    return tuple(
        (round((x + shift[0]) * scale, 1), round((y + shift[1]) * scale, 1)) for x, y in corners.tolist()
    )


def seen_card(reading: Reading, scale: float = 1.0, shift: tuple[int, int] = (0, 0)) -> SeenCard:
    corners = outline_of(reading.corners, scale, shift)
    doubt = reading.doubt and reading.doubt.value
    basis = None if reading.guess is None else reading.basis.value
    return SeenCard(reading.card, reading.guess, reading.confidence, corners, doubt, basis)
